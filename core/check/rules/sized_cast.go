package rules

import (
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/sql/tree"
)

var _ = defineRefusal(finding.Rule{
	Name:    "sized-cast",
	Problem: "BigQuery takes a length or digits for a column or a variable, and not in a cast.",
	Remedy:  "Cast to the bare type, and use `ROUND` or `LEFT`.",
}, on(dialect.SizedCast, func(r refusal, cast *tree.Cast) {
	if len(cast.Type.Args) > 0 && dialect.Listed("STRING BYTES NUMERIC DECIMAL BIGNUMERIC BIGDECIMAL", cast.Type.Name) {
		r.refuse(cast.Type, "size in a cast to "+cast.Type.Name, "")
	}
}))
