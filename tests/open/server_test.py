"""What the server of `darn open` refuses, and what it leaves alone."""

import base64
import http.client
import json
import os
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import urlsplit

DARN = os.path.abspath(os.environ["DARN"])
SOURCE = "int main(void) {\n  int x = 1;\n  x++;\n  return x;\n}\n"


def encoded(text):
    return base64.b64encode(text.encode()).decode()


class ServerTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.program = self.folder / "prog.c"
        self.program.write_text(SOURCE)
        self.server = subprocess.Popen(
            [DARN, "open", "prog.c", "--no-browser", "--max-source=4K", "--timeout=60"],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.address = urlsplit(self.server.stdout.readline().split()[1])

    def tearDown(self):
        self.server.send_signal(signal.SIGTERM)
        self.server.stdout.close()
        self.assertEqual(self.server.wait(), 0)

    def send(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(self.address.netloc)
        self.addCleanup(connection.close)
        names = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, body, names)
        return connection.getresponse()

    def post(self, route, source=SOURCE, **fields):
        body = json.dumps({"id": "1", "files": [encoded(source)], "input": "", **fields})
        return json.load(self.send("POST", self.address.path + route, body))

    def test_it_listens_on_loopback_only(self):
        rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        port = f":{self.address.port:04X}"
        own = {row[1] for row in rows if row[1].endswith(port) and row[3] == "0A"}
        self.assertEqual(own, {"0100007F" + port})

    def test_it_checks_the_token_the_host_and_the_origin(self):
        root = self.address.path
        page = self.send("GET", root)
        self.assertEqual(page.status, 200)
        self.assertIn("default-src 'none'", page.getheader("Content-Security-Policy"))
        self.assertNotIn("unsafe", page.getheader("Content-Security-Policy"))
        for path in ["/", root[:-2] + "x/", root[:-1]]:
            self.assertEqual(self.send("GET", path).status, 403)
        self.assertEqual(self.send("GET", root, Host="other.example").status, 403)
        for origin in ["http://other.example", "null", "http://127.0.0.1"]:
            self.assertEqual(self.send("POST", root + "start", Origin=origin).status, 403)
        self.assertEqual(self.send("GET", root + "prog.c").status, 404)

    def test_it_refuses_large_and_malformed_requests(self):
        route = self.address.path + "run"
        self.assertEqual(self.send("POST", route, Content_Length="16385").status, 413)
        self.assertEqual(self.send("POST", route, Transfer_Encoding="chunked").status, 411)
        for body in ["", "{", "[]", '{"id": 1}', " " * 16384]:
            self.assertEqual(self.send("POST", route, body).status, 400)
        self.assertEqual(self.post("run", files=[])["status"], "error")

    def test_it_offers_only_what_the_page_needs(self):
        self.assertIn("may not use", self.post("open")["errors"][0]["message"])
        for route, name in [("fix", "reference"), ("laws", "save"), ("input", "no-sandbox")]:
            answer = self.post(route, options=[[name, "other"]])
            self.assertIn("may not give", answer["errors"][0]["message"])
        self.post("input", arguments=[encoded("touch"), encoded("made")])
        self.assertEqual(os.listdir(self.folder), ["prog.c"])

    def test_an_edit_cannot_show_another_file(self):
        (self.folder / "other.txt").write_text("hidden_word\n")
        for start in ['#include "other.txt"\n', 'char text[] = {\n#embed "other.txt"\n};\n']:
            answer = self.post("run", start + SOURCE)
            self.assertEqual(answer["status"], "error")
            self.assertNotIn("hidden_word", json.dumps(answer))

    def test_a_step_is_the_command_lines_state(self):
        self.assertEqual(self.post("run")["exit_status"], 2)
        view = self.post("ask", step=3)
        self.assertTrue(view["stack"][0]["variables"][0].pop("changed"))
        self.assertEqual(view.pop("last")[0]["changes"], [{"name": "x", "value": "2"}])
        command = [DARN, "trace", "prog.c", "--step=3", "--format=json"]
        state = json.loads(subprocess.check_output(command, cwd=self.folder))
        self.assertEqual({**view, "stdout": ""}, state)
        self.post("drop")
        self.assertEqual(self.post("ask", step=3)["status"], "error")

    def test_saving_keeps_a_file_that_changed(self):
        saved = [encoded(SOURCE)]
        self.assertEqual(self.post("save", "// one\n", saved=saved)["status"], "saved")
        self.assertEqual(self.post("save", "// two\n", saved=saved)["status"], "error")
        self.assertEqual(self.program.read_text(), "// one\n")

    def test_saving_refuses_text_that_is_not_base64(self):
        body = json.dumps({"id": "1", "files": ["!!!"], "saved": [encoded(SOURCE)], "input": ""})
        self.send("POST", self.address.path + "save", body).read()
        self.assertEqual(self.program.read_text(), SOURCE)

    def test_a_busy_port_is_named(self):
        command = [DARN, "open", "prog.c", "--no-browser", f"--port={self.address.port}"]
        second = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(second.returncode, 2)
        self.assertIn(f"cannot listen on port {self.address.port}", second.stderr)


if __name__ == "__main__":
    unittest.main()
