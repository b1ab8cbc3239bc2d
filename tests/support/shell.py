"""The command line, run in this process."""

import json


class Shell:
    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, *arguments):
        """The exit status, stdout and stderr."""
        from bridge import cli

        status = cli.run([str(argument) for argument in arguments])
        return status, *self._capsys.readouterr()

    def out(self, *arguments):
        status, out, err = self.run(*arguments)
        assert status == 0, err
        return out.removesuffix("\n")

    def json(self, *arguments):
        return json.loads(self.out(*arguments, "--json"))

    def error(self, *arguments, status=1):
        """The one line that a failure prints."""
        found, _, err = self.run(*arguments)
        assert (found, err.count("\n")) == (status, 1), err
        return err.strip()
