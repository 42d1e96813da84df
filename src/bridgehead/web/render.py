"""Pages from Jinja templates. Everything put into one is escaped."""

from contextvars import ContextVar

from jinja2 import Environment, PackageLoader, StrictUndefined
from litestar import MediaType, Response

# Whether the visitor has shown no host link. It only keeps pages from offering what would be refused.
guest = ContextVar("guest", default=False)

_templates = Environment(
    loader=PackageLoader("bridgehead.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def page(template: str, status: int = 200, /, **context: object) -> Response[str]:
    text = _templates.get_template(template).render(context, guest=guest.get())
    return Response(text, media_type=MediaType.HTML, status_code=status)
