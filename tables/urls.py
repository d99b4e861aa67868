from django.urls import path

from tables import views

urlpatterns = [
    path("tables/<int:table_id>/", views.show_table, name="table"),
    path("tables/<int:table_id>/updates/", views.catch_up, name="catch_up"),
    path("tables/<int:table_id>/earlier/", views.earlier_lines, name="earlier_lines"),
    path("tables/<int:table_id>/say/", views.say, name="say"),
]
