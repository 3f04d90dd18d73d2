"""A match inside this process, which runs only when it is told to."""

import json
import os
from collections.abc import Mapping
from ctypes import string_at

from ._generated import MusterLocal, MusterOptions, MusterSave, OptionFlags, Role
from ._library import Handle, library, new, text
from .client import Client
from .model import News


class LocalClient(Client):
    """Loads a scenario with no server, takes a seat, and waits at the first tick for `step`.

    `scenario` is a demo's name or the path of a scenario or a save; or a scenario as a dict; or
    what `save` gave. `files` holds whatever a dict refers to, by name. A mistake in the scenario
    raises `Disconnected`, whose text gives the place.
    """

    def __init__(self, scenario: str | os.PathLike[str] | Mapping[str, object] | bytes, *,
                 files: Mapping[str, str | bytes] | None = None, name: str = "", team: str = "",
                 role: Role | str = Role.PLAYER) -> None:
        contents = dict(files or {})
        if isinstance(scenario, bytes):
            path, contents["match.save"] = "match.save", scenario
        elif isinstance(scenario, Mapping):
            path, contents["scenario.json"] = "scenario.json", json.dumps(scenario, indent=1)
        else:
            path = os.fspath(scenario)
        handle = Handle(library().muster_connect(new(
            MusterOptions, address="local:" + path, name=name, team=team, role=Role.of(role),
            flags=OptionFlags.RAW)))
        for file, content in contents.items():
            data = content.encode() if isinstance(content, str) else content
            handle.call("local_add_file", file.encode(), data, len(data))
        handle.call("local_step", 0)
        self._open(handle)

    def step(self, ticks: int = 1) -> News:
        """Runs so many ticks at once. The orders given so far take effect in the first."""
        if not 0 <= ticks < 1 << 32:
            raise ValueError(f"cannot step {ticks} ticks")
        self._check_open()
        self._handle.call("local_step", ticks)
        self._read_state()
        return self._take_news()

    def update(self, timeout: float = 1) -> News:
        """Runs as many ticks as lie between two snapshots, so a bot for a server works here too."""
        return self.step(self.world.snapshot_interval)

    def save(self) -> bytes:
        """The bytes of a save file, from which `LocalClient` or `muster sim` goes on."""
        saved = self._save()
        return string_at(saved.data, saved.data_size)

    def state_hash(self) -> str:
        """As `muster sim --json` prints it."""
        return f"{self._save().hash:016x}"

    @property
    def warnings(self) -> list[str]:
        """About the scenario."""
        local = self._handle.read("local", MusterLocal)
        return text(local.warnings).splitlines() if local else []

    def _save(self) -> MusterSave:
        self._check_open()
        if not (saved := self._handle.read("local_save", MusterSave)):
            raise MemoryError("the match could not be saved")
        return saved

    def _linger(self) -> None:
        """Nothing is ever on its way."""
