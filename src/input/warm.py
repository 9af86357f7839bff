"""Forks one run of a script for each request on the channel. It is built into darn.

Arguments: the scratch folder (or ""), the script, and the script's own. Each reply holds the wait
status, whether the run left a file or a process behind, the bytes of input left unread, the lines
run, and the lines there are. It imports nothing that Python has not loaded already.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

CHANNEL = 3
MOST_TRACED_LINES = 100_000  # tracing slows a script several times


def lines_of(code: "CodeType") -> "set[int]":
    lines = {line for _, _, line in code.co_lines() if line}
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            lines |= lines_of(constant)
    return lines


def trace_lines(path: str, seen: "set[int]") -> None:
    count = 0

    def trace(frame: "FrameType", event: str, _: object) -> "Any":
        nonlocal count
        count += 1
        if count > MOST_TRACED_LINES:
            sys.settrace(None)
        elif frame.f_code.co_filename == path:
            if event == "line":
                seen.add(frame.f_lineno)
            return trace
        return None

    sys.settrace(trace)


def count_unread(stream: "Any") -> int:
    try:
        return len(stream.read().encode(stream.encoding, stream.errors))
    except (OSError, ValueError):
        return -1


def count_handlers() -> int:
    return int(sys.modules["atexit"]._ncallbacks()) if "atexit" in sys.modules else 0


def count_threads() -> int:
    return int(sys.modules["threading"].active_count()) if "threading" in sys.modules else 1


def run(path: str, source: bytes, report: int) -> None:
    module = type(sys)("__main__")
    module.__file__ = path
    sys.modules["__main__"] = module
    stdin = sys.stdin
    seen: "set[int]" = set()
    lines: "set[int]" = set()
    status = 0
    handlers = count_handlers()  # the installation's own
    try:
        code = compile(source, path, "exec", dont_inherit=True)
        lines = lines_of(code)
        trace_lines(path, seen)
        exec(code, module.__dict__)
    except SystemExit as leaving:
        status = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
        if status and not isinstance(leaving.code, int):
            print(leaving.code, file=sys.stderr)
    except BaseException as error:
        sys.settrace(None)
        assert error.__traceback__
        error.__traceback__ = error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        status = 1
    sys.settrace(None)
    # Threads and exit handlers have yet to run, and may read on. Otherwise the slow shutdown of
    # the interpreter can be skipped.
    if count_threads() > 1 or count_handlers() > handlers:
        os.write(report, b"-1 %d %d" % (len(seen & lines), len(lines)))
        sys.exit(status)
    os.write(report, b"%d %d %d" % (count_unread(stdin), len(seen & lines), len(lines)))
    for stream in (sys.stdout, sys.stderr):
        if not stream.closed:
            stream.flush()
    os._exit(status & 0xFF)


def has_leftovers(scratch: str) -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return bool(scratch and os.listdir(scratch))
    return True


def serve() -> None:
    lines_of(serve.__code__)  # fails before Python 3.10, and darn then starts each run afresh
    scratch, sys.argv = sys.argv[1], sys.argv[2:]
    path = os.path.abspath(sys.argv[0])
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    with open(path, "rb") as script:
        source = script.read()
    os.write(CHANNEL, b"ready")
    while os.read(CHANNEL, 1):
        reader, writer = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        child = os.fork()
        if not child:
            os.close(CHANNEL)
            run(path, source, writer)
        status = os.waitpid(child, 0)[1]
        os.write(writer, b" ")  # so that there is something to read
        facts = os.read(reader, 100).strip() or b"-1"
        os.write(CHANNEL, b"%d %d %s" % (status, has_leftovers(scratch), facts))
        os.close(reader)
        os.close(writer)


serve()
