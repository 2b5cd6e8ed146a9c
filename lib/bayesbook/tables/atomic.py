"""Replacing a file in one step."""

import os
from collections.abc import Iterable
from pathlib import Path

from ..errors import InputError


def replace_file(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Write all of `content` or, if interrupted, leave the file as it was."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
        draft.replace(path)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. If it is open in Excel, close it first."
        ) from None
    finally:
        if draft.exists():
            draft.unlink()
