"""openapi.yaml, as other people's tools read it."""

import importlib

from harness import KEY, ROOT, output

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
    client = package.AuthenticatedClient(f"http://127.0.0.1:{port}", token=KEY, raise_on_unexpected_status=True)

    request = models.SynthesizeRequest(domain=models.Domain.KAREL, sketch="While", seed=1, deadline_ms=30_000)
    made = synthesize.sync(client=client, body=request)
    assert isinstance(made.proof, models.Proved)
    for code in [made.solution, made.solution.code, made.solution.ast]:
        ran = run.sync(client=client, body=models.RunRequest(task=made.task, code=code))
        assert ran.solved
        assert ran.within_limits

    refusal = synthesize.sync(client=client, body=models.SynthesizeRequest(domain=models.Domain.MAZE, sketch="While"))
    assert refusal.code == models.ErrorCode.INVALID_SKETCH
