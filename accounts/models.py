"""These models hold users, the site's invitation and switches, notices, and the receipts of forms."""

import secrets
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models import Q
from django.urls import reverse

from storage.search import FoldedField


class Role(models.TextChoices):
    PLAYER = "player", "Player"
    DM = "dm", "DM"
    OWNER = "owner", "Owner"


def name_key(name: str) -> str:
    # Folded here and not by the database, because SQLite knows the case of ASCII letters only.
    return " ".join(AbstractBaseUser.normalize_username(name).casefold().split())


# How a guest's `name_key` begins. No name folds to one that begins with a space, so no name finds a guest.
GUEST_KEY_PREFIX = " guest "


def new_token() -> str:
    return secrets.token_urlsafe(18)


class UserManager(BaseUserManager["User"]):
    """Finds everyone but guests, so that no list, count or sign-in has to leave them out."""

    def get_queryset(self) -> "models.QuerySet[User]":
        return super().get_queryset().filter(is_guest=False)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(name_key=name_key(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: object) -> "User":
        user = self.model(username=username, **fields)
        user.set_password(password)
        user.save()
        return user

    def locked(self, user: "User") -> "User":
        """Returns a fresh copy, locked so that what one person sends twice at once takes turns."""
        return self.model._base_manager.select_for_update(no_key=True).get(pk=user.pk)

    def members(self) -> "models.QuerySet[User]":
        return self.filter(is_deleted=False)

    def dms(self) -> "models.QuerySet[User]":
        return self.filter(role__in=[Role.DM, Role.OWNER], is_active=True)


class GuestManager(models.Manager["User"]):
    def get_queryset(self) -> "models.QuerySet[User]":
        return super().get_queryset().filter(is_guest=True)


class User(AbstractBaseUser):
    username = models.CharField("name", max_length=30, unique=True)
    name_key = models.TextField(unique=True, editable=False)
    folded_name = FoldedField(["username"])
    role = models.CharField(max_length=10, choices=Role.choices, default=Role.PLAYER)
    time_zone = models.CharField(max_length=64, default="UTC")
    email = models.EmailField(blank=True)  # confirmed
    email_version = models.PositiveIntegerField(default=1)  # rises with each change, so that a link works once
    wants_email = models.BooleanField(default=True)  # notices; a password link comes regardless
    calendar_token = models.CharField(max_length=30, unique=True, default=new_token)
    is_active = models.BooleanField(default=True)  # neither banned nor deleted
    is_deleted = models.BooleanField(default=False)
    is_guest = models.BooleanField(default=False)  # see `accounts.guests`
    came_from = models.CharField(max_length=32, blank=True)  # a hash of a guest's address
    joined_at = models.DateTimeField(auto_now_add=True)

    USERNAME_FIELD = "username"
    objects: ClassVar[UserManager] = UserManager()
    guests: ClassVar[GuestManager] = GuestManager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["role"], condition=Q(role="owner"), name="one_owner")]

    def save(self, **options: Any) -> None:
        if not self.is_guest:
            self.name_key = name_key(self.username)
        super().save(**options)

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    @property
    def is_dm(self) -> bool:
        return self.role != Role.PLAYER

    @property
    def is_only_dm(self) -> bool:
        return self.is_dm and not User.objects.dms().exclude(pk=self.pk).exists()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def unread(self) -> int:
        return self.notices.filter(read=False).count()


class SignupInvitation(models.Model):
    """Holds the token of the sign-up link.

    While there is one, sign-up is by invitation; see `accounts.signup_invitations`.
    """

    token = models.CharField(max_length=30)

    def __str__(self) -> str:
        return "Invitation only"

    def get_absolute_url(self) -> str:
        return reverse("sign_up", query={"invitation": self.token})


class TurnedOff(models.Model):
    """Records that the owner has turned off a part of the site. The app that has the part names it."""

    part = models.CharField(max_length=30, unique=True)

    def __str__(self) -> str:
        return self.part


class Notice(models.Model):
    """Holds something that a user should hear about, as plain text and a link, so that any app can send one."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    text = models.TextField()
    link = models.CharField(max_length=200)
    read = models.BooleanField(default=False)
    sent_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return reverse("follow_notice", args=[self.pk])


class Receipt(models.Model):
    """Records a form that has been taken, and the answer to give if it is resent; see `accounts.submissions`."""

    key = models.CharField(max_length=64, db_index=True)  # a hash of the sender and the form's key
    contents = models.CharField(max_length=64, unique=True)  # a hash of that and all that was sent
    location = models.TextField(blank=True)
    message = models.TextField(blank=True)
    made = models.TextField(blank=True)
    # So that a guest's go with them. It is no constraint, because a restore replaces users and leaves receipts.
    guest = models.ForeignKey(User, models.CASCADE, null=True, related_name="receipts", db_constraint=False)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.message
