"""These are the addresses of a table's page, its log and its chat."""

from django.urls import path

from tables import views

urlpatterns = [
    path("tables/<id:table_id>/", views.show_table, name="table"),
    path("tables/<id:table_id>/text/", views.show_as_text, name="table_as_text"),
    path("tables/<id:table_id>/updates/", views.catch_up, name="catch_up"),
    path("tables/<id:table_id>/earlier/", views.earlier_lines, name="earlier_lines"),
    path("tables/<id:table_id>/say/", views.say, name="say"),
    path("tables/<id:table_id>/delete/", views.delete_line, name="delete_line"),
    path("tables/<id:table_id>/commands/", views.list_commands, name="chat_commands"),
    path("tables/<id:table_id>/pictures/<id:number>/", views.show_picture, name="line_picture"),
]
