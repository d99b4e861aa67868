"""Makes a `{{ value }}` an error in our templates if it is undefined, or a Struct with no words of its own.

Django's `string_if_invalid` would do more: it also changes what `default`, `yesno` and a tag's arguments give.
"""

from functools import cache, partial
from importlib.util import find_spec

from django.conf import settings
from django.template.base import VariableDoesNotExist, VariableNode
from django.template.defaultfilters import default, yesno
from msgspec import Struct

_render = VariableNode.render


@cache
def _our_folders():
    games = (find_spec(game).submodule_search_locations[0] for game in settings.GAMES)
    return (str(settings.TEMPLATE_FOLDER), *games)


def _is_checked(node):
    expression = node.filter_expression
    is_optional = any(function in (default, yesno) for function, _ in expression.filters)
    return expression.is_var and not is_optional and node.origin.name.startswith(_our_folders())


class _Strict:
    """Stands in for the variable of a node."""

    def __init__(self, node):
        self.expression, self.template = node.filter_expression, node.origin.template_name
        self.variable = self.expression.var

    def resolve(self, context):
        try:
            value = self.variable.resolve(context)
        except VariableDoesNotExist:
            raise AssertionError(f"{self.expression} is undefined in {self.template}.") from None
        if isinstance(value, Struct) and not self.expression.filters:
            assert str(value) != repr(value), f"{self.expression} is raw data in {self.template}."
        return value


def _render_first(node, context):
    """Sets a node up once, since a run draws millions."""
    if _is_checked(node):
        node.filter_expression.var = _Strict(node)
    node.render = partial(_render, node)
    return node.render(context)


def forbid():
    VariableNode.render = _render_first
