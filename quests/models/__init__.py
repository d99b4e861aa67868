"""These models hold quests, their sessions, their preparation, their rooms, and wanted posters."""

from quests.models.camp import AskedCheck, Loot, Member, Room
from quests.models.posters import Hunt, Poster
from quests.models.postings import Admission, Application, Difficulty, Quest, Status
from quests.models.preparation import Kind, Part, Prepared
from quests.models.sessions import Answer, Reply, Session

__all__ = [
    "Admission",
    "Answer",
    "Application",
    "AskedCheck",
    "Difficulty",
    "Hunt",
    "Kind",
    "Loot",
    "Member",
    "Part",
    "Poster",
    "Prepared",
    "Quest",
    "Reply",
    "Room",
    "Session",
    "Status",
]
