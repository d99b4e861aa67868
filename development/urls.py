"""These are the addresses of the whole site, and the pages under /dev/."""

from django.urls import include, path

from development import views

urlpatterns = [
    path("", include("zurpg_site.urls")),  # first, since it registers the converter `id`
    path("dev/", views.list_people, name="dev_people"),
    path("dev/become/<id:user_id>/", views.become, name="dev_become"),
    path("dev/components/", views.show_components, name="dev_components"),
    path("dev/art/", views.show_art, name="dev_art"),
    path("dev/reload/", include("django_browser_reload.urls")),
]
