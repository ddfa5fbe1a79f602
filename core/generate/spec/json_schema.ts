import { CONFIG_SHAPE, SPEC_SHAPE } from "./schema.ts";
import type { Shape } from "./shape.ts";
import { FORMAT } from "./spec.ts";

/** The schema's name beside a spec, whose first line points editors to it. */
export const SCHEMA_FILE = "muster.schema.json";

/**
 * The JSON Schema of `muster.yaml`, from the shapes that validate it. It takes every file that Muster takes; a few
 * mistakes, such as a target that holds no release, only Muster sees.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 *
 * deepStrictEqual(specSchema().additionalProperties, false);
 * ```
 */
export function specSchema(): Record<string, unknown> {
  const { required, ...schema } = schemaOf(SPEC_SHAPE);
  const properties = schema.properties as Record<string, object>;
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "muster.yaml",
    ...schema,
    properties: { ...properties, format: { ...properties.format, maximum: FORMAT } },
    if: { propertyNames: { enum: Object.keys(CONFIG_SHAPE.properties!) }, minProperties: 1 },
    else: { required },
  };
}

function schemaOf(shape: Shape, mayBeEmpty = false): Record<string, unknown> {
  const { fault: _, restricts, dependencies: _dependencies, items, properties, additionalProperties, ...keywords } =
    shape;
  const known = Object.entries(properties ?? {})
    .map(([key, own]) => [key, schemaOf(own, !shape.required?.includes(key))]);
  return {
    ...keywords,
    ...mayBeEmpty && !restricts &&
      { type: [shape.type, "null"].flat(), ...shape.enum && { enum: [...shape.enum, null] } },
    ...items && { items: schemaOf(items) },
    ...properties && { properties: Object.fromEntries(known) },
    ...additionalProperties !== undefined &&
      { additionalProperties: additionalProperties && schemaOf(additionalProperties) },
  };
}
