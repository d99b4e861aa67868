"""Makes an undefined `{{ value }}` an error in our templates.

Django's `string_if_invalid` would do more: it also changes what `default`, `yesno` and a tag's arguments give.
"""

from copy import copy
from importlib.util import find_spec

from django.conf import settings
from django.template.base import VariableDoesNotExist, VariableNode
from django.template.defaultfilters import default, yesno

_render = VariableNode.render
_OURS = (
    str(settings.TEMPLATE_FOLDER),
    *(find_spec(game).submodule_search_locations[0] for game in settings.GAMES),
)


def _render_strictly(node, context):
    expression = node.filter_expression
    is_optional = any(function in (default, yesno) for function, _ in expression.filters)
    if is_optional or not expression.is_var or not node.origin.name.startswith(_OURS):
        return _render(node, context)
    resolved = copy(expression)
    try:
        resolved.var, resolved.is_var = expression.var.resolve(context), False
    except VariableDoesNotExist:
        raise AssertionError(f"{expression} is undefined in {node.origin.template_name}.") from None
    return _render(VariableNode(resolved), context)


def forbid():
    VariableNode.render = _render_strictly
