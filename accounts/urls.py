"""These are the addresses of accounts, the inbox and the owner's list of people."""

from django.contrib.auth.views import LoginView
from django.urls import path

from accounts.forms import SignInForm
from accounts.notices import views as inbox
from accounts.views import own_account, people, visitors

urlpatterns = [
    path("accounts/signup/", visitors.sign_up, name="sign_up"),
    path(
        "accounts/login/",
        LoginView.as_view(template_name="accounts/sign_in.html", authentication_form=SignInForm),
        name="sign_in",
    ),
    path("accounts/forgotten/", visitors.forgot_password, name="forgot_password"),
    path("accounts/reset/<str:uidb64>/<str:token>/", visitors.ResetPassword.as_view(), name="reset_password"),
    path("accounts/me/", own_account.edit_account, name="account"),
    path("accounts/password/", own_account.change_password, name="change_password"),
    path("accounts/notices/clear/", inbox.clear_notices, name="clear_notices"),
    path("accounts/email/", own_account.change_email, name="change_email"),
    path("accounts/no-email/", own_account.remove_email, name="remove_email"),
    path("accounts/email/<str:token>/", own_account.confirm_email, name="confirm_email"),
    path("accounts/calendar/", own_account.renew_calendar, name="renew_calendar"),
    path("inbox/", inbox.show_inbox, name="inbox"),
    path("inbox/<id:notice_id>/", inbox.follow_notice, name="follow_notice"),
    path("people/", people.list_people, name="people"),
    path("people/door/", people.set_who_may_sign_up, name="set_door"),
    path("people/<id:user_id>/", people.show_person, name="person"),
    path("people/<id:user_id>/site/", people.hand_over_site, name="hand_over_site"),
]
