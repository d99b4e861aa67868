"""What users stored with the first release (a1101e0): a backup, two exports, and facts recorded beside them.

Never edit these files or make them again with newer code. `fill.py` is the record of how they were made.
"""

import json
from pathlib import Path

FOLDER = Path(__file__).parent
BACKUP, FACTS = FOLDER / "site.zip", FOLDER / "facts.json"
EXPORTS = {"json": FOLDER / "tamsin.json", "txt": FOLDER / "tamsin.txt"}


def facts():
    return json.loads(FACTS.read_text(encoding="utf-8"))
