import json
import os
import subprocess
import sys

patches = json.load(open(sys.argv[1]))["patches"]
for patch in patches:
    command = ["patch", "--quiet", "--output", "patched.c", "patches.c"]
    subprocess.run(command, input=patch["diff"], text=True, check=True)
    subprocess.run([os.environ["DARN"], "test", "patched.c"], capture_output=True, check=True)
assert patches[0]["score"] == min(patch["score"] for patch in patches)
print(len({patch["diff"] for patch in patches}), "different patches, best first, all pass")
