#!/usr/bin/python3
"""Runs the shell steps of config/workflows on a local repository, all in one reused workspace,
and the manual's recipe for git bisect.

    workflows.py DACEY [CHECKOUT]

The steps install dacey from CHECKOUT's HEAD. Without one they get a repository whose Makefile
installs DACEY, which spares a build for each job. apt-get is never run.
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

SOURCE = Path(__file__).resolve().parents[1]
WORKFLOWS = SOURCE / "config/workflows"
WARNING = "passed with a warning"
SAMPLE = "2\n2\n*.\nHS\n2\nS*\n*H\n"
# The rulings are several times apart, so no load on the machine can change one.
FAST, SLOW = 0, 10_000_000


def solver(rounds, verdicts="Yes No"):
    return (f"#include <stdio.h>\nint main(void) {{\n"
            f"    for (volatile int i = 0; i < {rounds}; i++) {{}}\n"
            f'    puts("{verdicts}");\n}}\n')


def git(folder, *words):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    return subprocess.check_output(["git", "-C", folder, *identity, *words], text=True).strip()


def commit(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    git(folder, "add", *files)
    git(folder, "commit", "-q", "--allow-empty", "-m", "A change")
    return git(folder, "rev-parse", "HEAD")


def new_repository(folder):
    folder.mkdir()
    git(folder, "init", "-q", "-b", "main")
    return folder


class Service:
    """A CI service with one workspace, whose temporary folder is emptied after each job."""

    def __init__(self, top, source):
        self.top, self.temporary = top, top / "temporary"
        self.workspace = new_repository(top / "work space")
        commit(self.workspace, {"my data/1.in": SAMPLE})
        (top / "apt-get").symlink_to(shutil.which("true"))
        self.environment = {
            "PATH": f"{top}:{os.defpath}", "HOME": str(top), "TMPDIR": str(self.temporary),
            "DACEY_REPOSITORY": str(source), "DACEY_REVISION": git(source, "rev-parse", "HEAD"),
            "SOLVER": "my solver.c", "CASES": "my data"}

    def change(self, text):
        return commit(self.workspace, {"my solver.c": text})

    def bash(self, script, environment):
        done = subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=self.workspace,
                              env={**environment, **self.environment}, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        return done.returncode, done.stdout

    def expect(self, wanted_code, words, baseline=None):
        """Runs the job for a pull request, or with a baseline for a push."""
        self.temporary.mkdir()
        self.environment["BASELINE"] = baseline or "unused"
        code, log, summary = self.run(is_push=bool(baseline))
        shutil.rmtree(self.temporary)
        if code != wanted_code or words not in summary:
            sys.exit(f"{type(self).__name__}: {code}, wanted {wanted_code} and '{words}'\n"
                     f"{log}\n{summary}")


class GitHub(Service):
    def run(self, is_push):
        job = yaml.safe_load((WORKFLOWS / "github.yml").read_text())["jobs"]["gate"]
        path, summary = self.temporary / "path", self.temporary / "summary"
        path.touch()
        summary.touch()
        environment = {"RUNNER_TEMP": str(self.temporary), "GITHUB_PATH": str(path),
                       "GITHUB_STEP_SUMMARY": str(summary),
                       "GITHUB_EVENT_NAME": "push" if is_push else "pull_request"}
        for script in (step["run"] for step in job["steps"] if "run" in step):
            added = "".join(f"PATH='{line}':$PATH\n" for line in path.read_text().splitlines())
            code, log = self.bash(added + script, environment)
            if code:
                break
        return code or (WARNING if "\n::warning" in log else 0), log, summary.read_text()


class GitLab(Service):
    def run(self, is_push):
        job = yaml.safe_load((WORKFLOWS / "gitlab.yml").read_text())["gate"]
        environment = {} if is_push else {
            "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": "",
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": git(self.workspace, "rev-parse", "HEAD^")}
        code, log = self.bash("\n".join(job["before_script"] + job["script"]), environment)
        summary = self.workspace / job["artifacts"]["paths"][0]
        return (WARNING if code == job["allow_failure"]["exit_codes"] else code, log,
                summary.read_text() if summary.exists() else "")


def check(service):
    first = commit(service.workspace, {"misnamed.c": solver(FAST)})
    service.expect(2, "")
    fast = service.change(solver(FAST))
    service.expect(WARNING, "is new")
    service.expect(1, "is new", baseline=first)
    service.change(solver(SLOW))
    service.expect(1, "regression")
    service.change(solver(SLOW))
    service.expect(1, "regression", baseline=fast)
    service.change(solver(FAST))
    service.expect(0, "PASSED")
    service.change(solver(FAST, "No No"))
    service.expect(1, "wrong")
    service.change(solver(FAST))
    service.expect(WARNING, "skipped")


def check_bisect(top, dacey):
    """The manual's recipe must step over a commit that does not compile."""
    page = (SOURCE / "docs/gating.md").read_text()
    (top / "slower.sh").write_text(re.search(r"`../slower.sh`.*?```bash\n(.*?)```", page, re.S)[1])
    (top / "cases.in").write_text(SAMPLE)
    folder = new_repository(top / "bisected")
    texts = [solver(SLOW // 4), solver(FAST), solver(SLOW), "broken", solver(SLOW)]
    commits = [commit(folder, {"solver.cpp": text}) for text in texts]
    git(folder, "tag", "v1.0", commits[0])
    git(folder, "bisect", "start", "HEAD", "v1.0")
    environment = {**os.environ, "PATH": f"{dacey.parent}:{os.environ['PATH']}"}
    git(folder, "checkout", "-q", commits[3])
    log = subprocess.check_output(["git", "bisect", "run", "sh", "../slower.sh"], cwd=folder,
                                  env=environment, text=True)
    assert f"{commits[2]} is the first bad commit" in log, log
    assert f"skip: [{commits[3]}]" in git(folder, "bisect", "log")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        if len(sys.argv) > 2:
            source = Path(sys.argv[2]).resolve()
        else:
            source = new_repository(Path(scratch, "dacey"))
            install = f"install -D '{Path(sys.argv[1]).resolve()}' '$(PREFIX)/bin/dacey'"
            commit(source, {"Makefile": f"setup:\ninstall:\n\t{install}\n"})
        for kind in GitHub, GitLab:
            check(kind(Path(tempfile.mkdtemp(dir=scratch)), source))
        check_bisect(Path(scratch), Path(sys.argv[1]).resolve())
    print("workflows: passed")


if __name__ == "__main__":
    main()
