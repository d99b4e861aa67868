"""These models hold quests, their sessions, their rooms, wanted posters, standing jobs and victories."""

from quests.models.camp import AskedCheck, CampStep, Loot, Member, Notebook, Room
from quests.models.days import Digging
from quests.models.jobs import Clear, Job, Run
from quests.models.posters import Hunt, Poster
from quests.models.postings import Admission, Application, Difficulty, Quest, Status
from quests.models.sessions import Answer, Reply, Session
from quests.models.victories import Victory

__all__ = [
    "Admission",
    "Answer",
    "Application",
    "AskedCheck",
    "CampStep",
    "Clear",
    "Difficulty",
    "Digging",
    "Hunt",
    "Job",
    "Loot",
    "Member",
    "Notebook",
    "Poster",
    "Quest",
    "Reply",
    "Room",
    "Run",
    "Session",
    "Status",
    "Victory",
]
