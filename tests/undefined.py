"""Makes a `{{ value }}` an error in our templates if it is undefined, or a Struct with no words of its own.

Django's `string_if_invalid` would do more: it also changes what `default`, `yesno` and a tag's arguments give.
"""

from copy import copy
from functools import cache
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


def _render_strictly(node, context):
    expression = node.filter_expression
    is_optional = any(function in (default, yesno) for function, _ in expression.filters)
    if is_optional or not expression.is_var or not node.origin.name.startswith(_our_folders()):
        return _render(node, context)
    resolved = copy(expression)
    try:
        resolved.var, resolved.is_var = expression.var.resolve(context), False
    except VariableDoesNotExist:
        raise AssertionError(f"{expression} is undefined in {node.origin.template_name}.") from None
    if isinstance(resolved.var, Struct) and not expression.filters:
        assert str(resolved.var) != repr(resolved.var), f"{expression} is raw data in {node.origin.template_name}."
    return _render(VariableNode(resolved), context)


def forbid():
    VariableNode.render = _render_strictly
