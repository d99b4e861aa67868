from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from accounts import views
from accounts.forms import SignInForm

urlpatterns = [
    path("accounts/signup/", views.sign_up, name="sign_up"),
    path(
        "accounts/login/",
        LoginView.as_view(template_name="accounts/sign_in.html", authentication_form=SignInForm),
        name="sign_in",
    ),
    path("accounts/logout/", login_not_required(LogoutView.as_view()), name="sign_out"),
    path("accounts/me/", views.edit_account, name="account"),
    path("accounts/password/", views.change_password, name="change_password"),
    path("accounts/notices/clear/", views.clear_notices, name="clear_notices"),
    path("accounts/email/", views.change_email, name="change_email"),
    path("accounts/email/<str:token>/", views.confirm_email, name="confirm_email"),
    path("accounts/calendar/", views.renew_calendar, name="renew_calendar"),
    path("inbox/", views.show_inbox, name="inbox"),
    path("people/", views.list_people, name="people"),
    path("people/<id:user_id>/role/", views.set_role, name="set_role"),
]
