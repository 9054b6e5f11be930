# SPDX-License-Identifier: Apache-2.0

import pytest

from sdkloom import ir
from sdkloom.diagnostics import UnusableInput

PAGE = {"properties": {"items": {"items": {"type": "string"}}, "total": {"type": "integer"}}}


def one(api_of, path="/x", **operation):
    return api_of(paths={path: {"post": operation}})


def test_a_form_with_files_is_chosen_over_json(api_of):
    form = {
        "schema": {"required": ["f"], "properties": {"f": {"type": "string", "format": "binary"}}}
    }
    body = {"required": True, "content": {"application/json": {}, "Multipart/Form-Data": form}}
    (operation,) = one(api_of, requestBody=body).operations
    assert operation.form == "multipart" and operation.body is None
    assert [(p.type, p.required) for p in operation.parameters] == [(ir.Scalar.FILE, True)]


def test_an_operation_parameter_replaces_the_paths(api_of):
    shared = {"name": "X-Size", "in": "header", "schema": {"type": "string"}}
    own = {"name": "x-size", "in": "header", "schema": {"type": "integer"}}
    api = api_of(paths={"/x": {"parameters": [shared], "get": {"parameters": [own]}}})
    assert [parameter.type for parameter in api.operations[0].parameters] == [ir.Scalar.INTEGER]


def test_an_undeclared_path_parameter_is_a_string_and_a_warning(api_of):
    api = one(api_of, "/é/{id}")
    assert api.operations[0].path == "/%C3%A9/{id}"
    assert api.operations[0].parameters[0].type is ir.Scalar.STRING
    assert [warning.code for warning in api.warnings] == ["undeclared-parameter"]


def test_errors_are_in_order_of_precedence(api_of):
    api = one(api_of, responses={"default": {}, "4xx": {}, "404": {}, "200": {}})
    assert [reply.status for reply in api.operations[0].errors] == ["404", "4XX", "default"]


@pytest.mark.parametrize(
    ("extension", "cause"),
    [
        ({"x-sdkloom-nme": "a"}, "x-sdkloom-name"),
        ({"x-sdkloom-idempotent": "yes"}, "true or false"),
        ({"x-sdkloom-pagination": {"style": "links"}}, "offset, page or cursor"),
        ({"x-sdkloom-pagination": {"style": "page", "items": "items"}}, "no query parameter"),
        ({"x-sdkloom-pagination": {"style": "offset", "items": "item"}}, "`items`"),
        ({"x-sdkloom-pagination": {"style": "offset", "items": "total"}}, "array"),
    ],
)
def test_a_wrong_extension_is_an_error_that_names_the_cause(api_of, extension, cause):
    with pytest.raises(UnusableInput) as raised:
        one(
            api_of,
            parameters=[{"name": "offset", "in": "query", "schema": {"type": "integer"}}],
            responses={"200": {"content": {"application/json": {"schema": PAGE}}}},
            **extension,
        )
    (diagnostic,) = raised.value.diagnostics
    assert cause in diagnostic.message + diagnostic.remedy
