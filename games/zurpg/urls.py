"""The addresses that only ZURPG has."""

from django.urls import path

from games.zurpg.battles.lesson import begin_lesson
from games.zurpg.quests.views import roll_check

urlpatterns = [
    path("practice/lesson/", begin_lesson, name="lesson"),
    path("quests/<id:quest_id>/checks/", roll_check, name="roll_check"),
]
