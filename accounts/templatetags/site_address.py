"""Gives a template the address at which others can reach the site."""

from django import template

from accounts import links

register = template.Library()


@register.simple_tag(takes_context=True)
def site_address(context: template.Context) -> str:
    return links.site_address(context["request"])
