from django.urls import include, path

from zurpg_site import views

urlpatterns = [
    path("", views.home, name="home"),
    path("welcome/<str:token>/", views.create_owner, name="create_owner"),
    path("rules/", views.house_rulings, name="rules"),
    path("", include("accounts.urls")),
    path("", include("characters.urls")),
    path("", include("tables.urls")),
    path("", include("combat.urls")),
    path("", include("quests.urls")),
]
