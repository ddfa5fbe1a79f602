export { Document, isMap, isNode, isScalar, isSeq, parseDocument, stringify } from "yaml";
