"""openapi.yaml, as other people's tools read it."""

import importlib
import itertools
from urllib.parse import parse_qs

import jsonschema_rs
import yaml
from harness import KEY, ROOT, client, output

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "negative_data_rejection",
    "unsupported_method",
]


def test_schemathesis_finds_no_5xx_and_no_breach(port, tmp_path):
    # Left out: that whatever fits the schema is accepted. No schema can say which texts are programs.
    options = {
        "--url": f"http://127.0.0.1:{port}",
        "--header": f"Authorization: Bearer {KEY}",
        "--checks": ",".join(CHECKS),
        "--phases": "examples,coverage,fuzzing",
        "--max-examples": "25",
        "--request-timeout": "60",
        "--suppress-health-check": "all",
        "--seed": "1",
    }
    print(output("schemathesis", "run", ROOT / "openapi.yaml", *(f"{k}={v}" for k, v in options.items()), cwd=tmp_path))


def test_a_generated_client_makes_a_task_and_runs_its_solution(port, tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text("post_hooks: []")
    generate = ["openapi-python-client", "generate", "--meta=none", "--fail-on-warning", "--config=config.yaml"]
    output(*generate, "--path", ROOT / "openapi.yaml", cwd=tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    package, models, synthesize, run = (
        importlib.import_module(f"tasksmith_client{module}")
        for module in ["", ".models", ".api.default.synthesize", ".api.default.run"]
    )
    generated = package.AuthenticatedClient(f"http://127.0.0.1:{port}", token=KEY, raise_on_unexpected_status=True)

    for domain, sketch in [(models.Domain.KAREL, "While"), (models.Domain.TURTLE, "For")]:
        request = models.SynthesizeRequest(domain=domain, sketch=sketch, seed=1, deadline_ms=30_000)
        made = synthesize.sync(client=generated, body=request)
        assert isinstance(made.proof, models.Proved)
        for code in [made.solution, made.solution.code, made.solution.ast]:
            ran = run.sync(client=generated, body=models.RunRequest(task=made.task, code=code))
            assert ran.passed

    refusal = synthesize.sync(
        client=generated, body=models.SynthesizeRequest(domain=models.Domain.MAZE, sketch="Whale")
    )
    assert refusal.code == models.ErrorCode.INVALID_SKETCH


SCHEMAS = yaml.safe_load((ROOT / "openapi.yaml").read_text())


def alternatives(schema):
    """The plain schemas that a value of this one may have."""
    if "$ref" in schema:
        return alternatives(SCHEMAS["components"]["schemas"][schema["$ref"].rsplit("/", 1)[1]])
    if "allOf" in schema:
        parts = [alternatives(part)[0] for part in schema["allOf"]]
        properties = {name: each for part in parts for name, each in part["properties"].items()}
        return [{"properties": properties, "required": [name for part in parts for name in part.get("required", [])]}]
    choices = schema.get("anyOf", schema.get("oneOf"))
    return [each for choice in choices for each in alternatives(choice)] if choices else [schema]


def reply_schema(path):
    return SCHEMAS["paths"][path]["post"]["responses"]["200"]["content"]["application/json"]["schema"]


def optional_nulls(value, schema, place):
    """A field that is sent even when null is always sent, so the schema should require it."""
    for each in alternatives(schema):
        if isinstance(value, list) and "items" in each:
            yield from (found for item in value for found in optional_nulls(item, each["items"], place))
        if isinstance(value, dict) and set(each.get("required", [])) <= set(value) <= set(each.get("properties", [])):
            for name, field in value.items():
                if field is None and name not in each.get("required", []):
                    yield f"{place}.{name}"
                yield from optional_nulls(field, each["properties"][name], f"{place}.{name}")


def test_a_reply_with_several_shapes_has_a_domain_to_tell_them_apart():
    posts = [path for path, operations in SCHEMAS["paths"].items() if "post" in operations]
    shapes = {path: alternatives(reply_schema(path)) for path in posts if "anyOf" in reply_schema(path)}
    assert "/synthesize" in shapes
    assert [path for path, each in shapes.items() if any("domain" not in shape["required"] for shape in each)] == []


def test_what_is_always_returned_is_required(port):
    found = set()
    with client(port) as service:

        def call(path, **request):
            reply = service.post(path, json=request).raise_for_status().json()
            found.update(optional_nulls(reply, reply_schema(path), path))
            return reply

        for domain, sketch, wrong in [
            ("maze", "RepeatUntil{If}", "move"),
            ("turtle", "Repeat", "forward(400)"),
            ("lists", "Sum(Filter(?, x))", "Head(?)"),
        ]:
            made = call("/synthesize", domain=domain, sketch=sketch, seed=1, deadline_ms=30_000)
            task, solution = made["task"], made["solution"]["code"]
            for path, code in itertools.product(["/run", "/check"], [solution, wrong]):
                call(path, task=task, code=code)
            call("/solve", task=task)
            call("/simplify", task=task, solution=solution, seed=1)
            link = call("/link", task=task)["link"]
            call("/link/open", link=parse_qs(link.split("#")[1])["link"][0])
        for concept in ["while", "function", "counter"]:
            call("/lesson", concept=concept, seed=1, deadline_ms=30_000)
        for domain in ["karel", "turtle"]:
            call("/project", domain=domain, seed=1, deadline_ms=30_000)
        for count in [0, 3]:
            call("/practice", history=[{"concept": "sequence", "outcome": "solved"}] * count, to="sequence")
        call("/solve", task={"domain": "maze", "grids": [{"start": ["> # *"]}], "max_blocks": 2})
        unrelated = [{"inputs": {"x": [n]}, "output": n**5 % 9973} for n in range(20, 40)]
        call("/solve", task={"domain": "lists", "examples": unrelated}, deadline_ms=200)
    assert sorted(found) == []


def test_the_replies_about_a_figure_fit_their_schemas(port):
    """Requests that are drawn from the schema hardly ever hold a figure and a program that draws it."""
    with client(port) as service:

        def call(path, **request):
            reply = service.post(path, json=request | {"deadline_ms": 30_000}).raise_for_status().json()
            jsonschema_rs.validate(reply_schema(path) | {"components": SCHEMAS["components"]}, reply)
            return reply

        call("/project", domain="turtle", seed=1)
        for concept in ["nested_loop", "function", "counter"]:
            made = call("/synthesize", domain="turtle", concept=concept, seed=1)
            task, solution = made["task"], made["solution"]["code"]
            for path, code in itertools.product(["/run", "/check"], [solution, "forward(400)"]):
                call(path, task=task, code=code)
            call("/solve", task=task)
            call("/hint", task=task, solution=solution, attempt="forward(400)")
            for kind in ["debug", "fill", "order", "predict"]:
                call("/quiz", task=task, solution=solution, kind=kind, seed=1)
            for path in ["/simplify", "/progression"]:
                call(path, task=task, solution=solution, seed=1)
            call("/export", task=task, code=solution, format="python-turtle")
            call(
                "/import",
                format="code-org",
                files=call("/export", task=task, code=solution, format="code-org")["files"],
            )
