"""These are the addresses of the art that is no static file."""

from django.urls import path

from ui.art import views

urlpatterns = [
    path("art/costumes/<slug:figure>.svg", views.show_costume, name="costume"),
    path("art/preview/", views.preview_picture, name="preview_picture"),
    path("art/uploads/<slug:folder>/<slug:name>.webp", views.show_picture, name="picture"),
]
