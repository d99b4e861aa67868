from django.contrib.auth.views import LoginView
from django.urls import path

from accounts.forms import SignInForm
from accounts.views import entering, own, people

urlpatterns = [
    path("accounts/signup/", entering.sign_up, name="sign_up"),
    path(
        "accounts/login/",
        LoginView.as_view(template_name="accounts/sign_in.html", authentication_form=SignInForm),
        name="sign_in",
    ),
    path("accounts/forgotten/", entering.forgot_password, name="forgot_password"),
    path("accounts/reset/<str:uidb64>/<str:token>/", entering.ResetPassword.as_view(), name="reset_password"),
    path("accounts/me/", own.edit_account, name="account"),
    path("accounts/password/", own.change_password, name="change_password"),
    path("accounts/notices/clear/", own.clear_notices, name="clear_notices"),
    path("accounts/email/", own.change_email, name="change_email"),
    path("accounts/no-email/", own.remove_email, name="remove_email"),
    path("accounts/email/<str:token>/", own.confirm_email, name="confirm_email"),
    path("accounts/calendar/", own.renew_calendar, name="renew_calendar"),
    path("inbox/", own.show_inbox, name="inbox"),
    path("inbox/<id:notice_id>/", own.follow_notice, name="follow_notice"),
    path("people/", people.list_people, name="people"),
    path("people/<id:user_id>/role/", people.set_role, name="set_role"),
    path("people/door/", people.set_door, name="set_door"),
    path("people/<id:user_id>/", people.show_person, name="person"),
    path("people/<id:user_id>/site/", people.hand_over_site, name="hand_over_site"),
]
