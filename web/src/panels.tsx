// The tabs under the memory, and the simpler of their contents.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Law, Side, Story } from "./answers";
import { splitAtByte } from "./bytes";
import { FixPanel } from "./fix";
import { StateMachine } from "./machine";
import { count, LineLink, Outcome, Prose, visible } from "./parts";
import * as questions from "./questions";
import type { Job } from "./server";
import { END, openTest } from "./stepping";
import { WhyPanel } from "./why";
import { allRuns, program, sourceLine, test, tests } from "./workspace";

const { testing, locating, suspects, inferring, relating, fixing, tab, isPanelHidden } = questions;

// An analysis runs while its tab is open, and again after each edit.
function useJob<Answer>(job: Job<Answer>, route: string, request: object): void {
  const isIdle = job.isIdle;
  useEffect(() => {
    const timer = isIdle ? setTimeout(() => job.start(route, request), 100) : undefined;
    return () => clearTimeout(timer);
  }, [isIdle, request]);
}

// ---- Tests ----

function SideView({ label, side }: { label: string; side: Side }): JSX.Element {
  const [same, rest] = splitAtByte(side.text, side.column - 1);
  return (
    <>
      <span class="faint">{label}</span>
      <pre class={label}>
        {visible(same)}
        <mark>{visible(rest) || "(nothing more)"}</mark>
      </pre>
    </>
  );
}

function StoryView({ story }: { story: Story }): JSX.Element {
  const { name, difference, error, verdict } = story;
  const own = tests.value.find((one) => one.name === name);
  const goal = difference ? { offset: difference.got.offset } : END;
  return (
    <li class="story" aria-current={own === test.value}>
      <div class="row">
        <strong class="bad-text">✗ Test {name}</strong>
        <code class="clipped spacer">{visible(own?.input.slice(0, 200) ?? "")}</code>
        <button type="button" class="link" onClick={() => own && openTest(own, goal)}>
          Go to where it goes wrong
        </button>
      </div>
      {difference && (
        <div class="sides">
          <SideView label="expected" side={difference.expected} />
          <SideView label="got" side={difference.got} />
        </div>
      )}
      {difference?.printed && (
        <p class="faint">
          Line {difference.got.line} of the output, printed on <LineLink at={difference.printed} />
          {difference.argument && (
            <Prose text={` from \`${difference.argument} = ${difference.value}\``} />
          )}
          {difference.set && ", set on "}
          {difference.set && <LineLink at={difference.set} />}
        </p>
      )}
      {error && (
        <p>
          <LineLink at={error} /> <Prose text={error.message} />
        </p>
      )}
      {verdict === "wrong-status" && (
        <p>
          It exits with status {story.exit_status}, and should with {story.expected_status}.
        </p>
      )}
    </li>
  );
}

function NoTests(): JSX.Element {
  return (
    <p class="faint">
      There are no tests. Put pairs such as <code>1.in</code> and <code>1.out</code> in a folder{" "}
      <code>tests</code> beside the program, and start again. You can correct a value or the output
      without them.
    </p>
  );
}

function TestsPanel(): JSX.Element {
  return (
    <Outcome job={testing} doing="Running the tests">
      {({ failed, tests: stories }) => (
        <>
          <div class="row">
            <strong class={`spacer ${failed ? "" : "good-text"}`} role="status">
              {failed
                ? `${failed} of ${count(stories.length, "test")} ${failed > 1 ? "fail" : "fails"}`
                : `✓ ${stories.length > 1 ? `All ${stories.length} tests pass` : "The test passes"}`}
            </strong>
            {failed > 0 && (
              <button type="button" class="primary" onClick={questions.fixFromTests}>
                Fix from the tests
              </button>
            )}
          </div>
          <ul>
            {stories.map((story) => story.verdict !== "passed" && <StoryView story={story} />)}
          </ul>
        </>
      )}
    </Outcome>
  );
}

// ---- Suspects, invariants and laws ----

function Notes({ notes }: { notes: string[] }): JSX.Element {
  return (
    <>
      {notes.map((note) => (
        <p class="faint">
          <Prose text={note} />
        </p>
      ))}
    </>
  );
}

function SuspectsPanel(): JSX.Element {
  useJob(locating, "locate", allRuns.value);
  return (
    <Outcome job={locating} doing="Ranking the lines">
      {({ notes }) => (
        <>
          {!suspects.value.length && <p>No line is suspect.</p>}
          <ol>
            {suspects.value.map((suspect, rank) => (
              <li class="story">
                <div class="row">
                  <span class={`sign heat heat-${rank}`}>{rank + 1}</span>
                  <LineLink at={suspect} />
                  <code class="clipped">{sourceLine(suspect.file, suspect.line).trim()}</code>
                </div>
                <Notes notes={[suspect.reason]} />
              </li>
            ))}
          </ol>
          <Notes notes={notes} />
        </>
      )}
    </Outcome>
  );
}

function InvariantsPanel(): JSX.Element {
  useJob(inferring, "invariants", allRuns.value);
  return (
    <Outcome job={inferring} doing="Watching the runs">
      {({ points, breaches }) => {
        const known = points.filter((point) => point.invariants.length || point.machines.length);
        return (
          <ul>
            <li class="faint">
              {known.length
                ? "These held in every passing run. They are likely, not proved."
                : "Nothing held often enough in the passing runs. More tests would help."}
            </li>
            {breaches.map((breach) => (
              <li class="story">
                <strong class="bad-text">✗ Test {breach.test} breaks</strong>{" "}
                <Prose text={`\`${breach.invariant}\` with \`${breach.values}\` on `} />
                <LineLink at={breach} />
              </li>
            ))}
            {known.map((point) => (
              <li class="story">
                <strong>
                  <Prose text={point.title} />
                </strong>{" "}
                <LineLink at={point} /> <span class="faint">{count(point.samples, "sample")}</span>
                <div class="chips">
                  {point.invariants.map((fact) => (
                    <code>{fact}</code>
                  ))}
                </div>
                {point.machines.map((machine) => (
                  <StateMachine {...machine} />
                ))}
              </li>
            ))}
          </ul>
        );
      }}
    </Outcome>
  );
}

function LawView({ text, name, support, breaks, counterexample }: Law): JSX.Element {
  return (
    <li class="story">
      <div class="row">
        <code class="spacer">{text}</code>
        <span class="faint">{[name, count(support, "case")].filter(Boolean).join(", ")}</span>
      </div>
      {counterexample && (
        <p>
          <strong class="bad-text">✗ Broken {count(breaks ?? 1, "time")}</strong>, as by{" "}
          <code>{counterexample.calls.join(", ")}</code>
        </p>
      )}
    </li>
  );
}

function LawsPanel(): JSX.Element {
  useJob(relating, "laws", program.value);
  return (
    <Outcome job={relating} doing="Calling the functions">
      {({ laws, near_laws, notes }) => (
        <>
          {!laws.length && <p>No law relates these functions.</p>}
          <ul>
            {[...near_laws, ...laws].map((law) => (
              <LawView {...law} />
            ))}
          </ul>
          <Notes notes={notes} />
        </>
      )}
    </Outcome>
  );
}

const PANELS = {
  Tests: TestsPanel,
  Why: WhyPanel,
  Fix: FixPanel,
  Suspects: SuspectsPanel,
  Invariants: InvariantsPanel,
  Laws: LawsPanel,
};

export function Panel(): JSX.Element {
  const lacksTests = !tests.value.length && (tab.value === "Tests" || tab.value === "Suspects");
  const Contents = lacksTests ? NoTests : PANELS[tab.value];
  const results = testing.answer.value;
  const isTall =
    tab.value === "Fix" ? !!fixing.answer.value?.patches.length : tab.value === "Invariants";
  const size = isPanelHidden.value
    ? "hidden"
    : isTall
      ? "tall"
      : tab.value === "Tests" && !results?.failed
        ? "short"
        : "";
  return (
    <section class={`pane panel ${size}`} aria-label="Answers">
      <div class="title tabs">
        {questions.TABS.map((name) => (
          <button
            type="button"
            aria-current={name === tab.value}
            onClick={() => questions.openTab(name)}
          >
            {name}
            {name === "Tests" && results && (
              <span class={results.failed ? "bad-text" : "good-text"}>
                {results.failed ? ` ✗ ${results.failed}` : " ✓"}
              </span>
            )}
          </button>
        ))}
        <span class="spacer" />
        <button
          type="button"
          aria-expanded={!isPanelHidden.value}
          onClick={() => (isPanelHidden.value = !isPanelHidden.value)}
        >
          {isPanelHidden.value ? "Show" : "Hide"}
        </button>
      </div>
      <div class="body" tabIndex={-1} key={tab.value}>
        <Contents />
      </div>
    </section>
  );
}
