"""The OpenAPI description as a page. FastAPI's own pages would load their scripts from a CDN."""

from typing import Any

import jinja2
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

PAGE = jinja2.Template(
    """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>The {{ info.title }} API</title>
{% macro kind(schema) -%}
  {% if "$ref" in schema %}{% set name = schema["$ref"].split("/")[-1] %}<a href="#{{ name }}">{{ name }}</a>
  {%- elif "anyOf" in schema %}{% for each in schema.anyOf %}{{ kind(each) }}{{ " or " if not loop.last }}
  {%- endfor %}
  {%- elif schema.type == "array" %}list of {{ kind(schema["items"]) }}
  {%- else %}{{ schema.type }}{% endif %}
{%- endmacro %}
<main>
<h1>The {{ info.title }} API, {{ info.version }}</h1>
<p>Made from <a href="/openapi.json">openapi.json</a>. <code>Authorization: Bearer TOKEN</code> names a seat
or the host. The WebSocket <code>/api/tables/{id}/live</code> takes <code>{"token": TOKEN}</code> and then
sends the table at each change.</p>
<h2>Calls</h2>
{% for path, calls in paths.items() %}{% for method, call in calls.items() %}
<h3><code>{{ method.upper() }} {{ path }}</code></h3>
<p>{{ call.description or call.summary }}</p>
<ul>
{% for each in call.parameters %}
<li><code>{{ each.name }}</code> in the {{ each["in"] }}: {{ kind(each.schema) }}
{% endfor %}
{% if call.requestBody %}<li>Body: {{ kind(call.requestBody.content["application/json"].schema) }}{% endif %}
{% for status, answer in call.responses.items() %}<li>{{ status }}:
{% if answer.content %}{{ kind(answer.content["application/json"].schema) }}.{% endif %}
{{ answer.description }}
{% endfor %}
</ul>
{% endfor %}{% endfor %}
<h2>Bodies</h2>
{% for name, schema in components.schemas.items() %}
<h3 id="{{ name }}">{{ name }}</h3>
<ul>
{% for key, each in schema.properties.items() %}
<li><code>{{ key }}</code>{{ " (optional)" if key not in schema.required }}: {{ kind(each) }}
{% endfor %}
</ul>
{% endfor %}
</main>
</html>
""",
    autoescape=True,
)

router = APIRouter(include_in_schema=False)


@router.get("/api")
async def reference(request: Request) -> HTMLResponse:
    described: dict[str, Any] = request.app.openapi()
    return HTMLResponse(PAGE.render(described))
