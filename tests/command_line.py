"""The installed `shields-up` command."""

import os
import shutil
import subprocess
import sysconfig

SHIELDS_UP = shutil.which("shields-up", path=sysconfig.get_path("scripts"))


def shields_up(*arguments, script="", **environment):
    return subprocess.run(
        [SHIELDS_UP, *map(str, arguments)],
        input=script,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"COLUMNS": "200", "PYTHONIOENCODING": "utf-8"} | environment,
        timeout=120,
        check=False,
    )
