"""Data for a page, as a script: a page opened from disk may load scripts, but not fetch files."""

import base64
import gzip
import json


def as_script(data: object) -> bytes:
    """The script that `loadPacked` in static/loading.js reads `data` from."""
    text = json.dumps(data, separators=(",", ":"), default=vars, allow_nan=False)
    packed = base64.b64encode(gzip.compress(text.encode(), mtime=0))
    return b'document.currentScript.packed="' + packed + b'";\n'
