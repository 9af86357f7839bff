// Talking to `darn open`.
import { signal } from "@preact/signals";
import type { Diagnostic } from "./answers";

export const isLost = signal(false);

export class Refusal extends Error {
  constructor(
    readonly errors: Diagnostic[],
    readonly status = 200,
  ) {
    super(errors[0]?.message);
  }
}

export function refusalOf(message: string): Refusal {
  return new Refusal([{ kind: "usage", message, notes: [] }]);
}

export function errorsOf(error: unknown): Diagnostic[] {
  return (error instanceof Refusal ? error : refusalOf(String(error))).errors;
}

export async function post<Answer>(route: string, request: object): Promise<Answer> {
  let response: Response;
  let text: string;
  try {
    response = await fetch(route, { method: "POST", body: JSON.stringify({ id: "", ...request }) });
    text = await response.text();
  } catch {
    isLost.value = true;
    throw refusalOf("the server does not answer");
  }
  isLost.value = response.status === 403; // another server has the port now
  const answer = JSON.parse(text);
  if (answer.status === "error") throw new Refusal(answer.errors, response.status);
  return answer;
}

// `stop` asks for the best answer so far, and `drop` for none.
export function end(how: "stop" | "drop", id: string): void {
  post(how, { id }).catch(() => undefined); // a lost server has ended it too
}

// A piece of work of which only the latest matters.
export class Job<Answer> {
  readonly answer = signal<Answer | null>(null);
  readonly errors = signal<Diagnostic[]>([]);
  readonly startTime = signal<number | null>(null);
  private id = "";

  get isBusy(): boolean {
    return this.startTime.value !== null;
  }

  get isIdle(): boolean {
    return !this.answer.value && !this.errors.value.length && this.startTime.value === null;
  }

  async start(route: string, request: object): Promise<Answer | null> {
    this.clear();
    const id = crypto.randomUUID();
    this.id = id;
    this.startTime.value = performance.now();
    const outcome = await post<Answer>(route, { ...request, id }).then(
      (answer) => ({ answer, errors: [] }),
      (error) => ({ answer: null, errors: errorsOf(error) }),
    );
    if (this.id !== id) return null;
    this.startTime.value = null;
    this.answer.value = outcome.answer;
    this.errors.value = outcome.errors;
    return outcome.answer;
  }

  stop(): void {
    end("stop", this.id);
  }

  clear(): void {
    if (this.startTime.peek() !== null) end("drop", this.id);
    this.id = "";
    this.startTime.value = null;
    this.answer.value = null;
    this.errors.value = [];
  }
}
