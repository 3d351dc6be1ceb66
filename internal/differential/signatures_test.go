package differential_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sqlrehearse/core/builtin"
	"sqlrehearse/core/dialect"
	"sqlrehearse/internal/differential"
)

// samples holds an argument of each of PostgreSQL's types that we know. A polymorphic one stands for text.
var samples = map[string]string{
	"smallint": "2::smallint", "integer": "2", "bigint": "2::bigint", "numeric": "1.5", "real": "0.5::real", "double precision": "ratio",
	"text": "name", "character": "flag", "character varying": "code", "name": "kind", "bytea": "'abc'::bytea", "boolean": "ok",
	"date": "day", "time without time zone": "at::time", "timestamp without time zone": "at", "timestamp with time zone": "zoned",
	"interval": "span", "uuid": "md5(kind)::uuid", "json": "doc::json", "jsonb": "doc", "jsonpath": "'$.a'", "record": "ROW(1, 2)",
	"text[]": "tags", "integer[]": "ARRAY[1]", "regclass": "'ticket'", `"any"`: "n",
	"anyelement": "kind::text", "anycompatible": "kind::text", "anynonarray": "kind::text", "anyarray": "tags", "anycompatiblearray": "tags",
}

const formsOfFunctions = `SELECT upper(proname), prokind, pronargdefaults, oidvectortypes(proargtypes), coalesce(format_type(nullif(provariadic, 0), NULL), '')
	FROM pg_proc LEFT JOIN pg_aggregate ON aggfnoid = oid WHERE coalesce(aggkind, 'n') = 'n' ORDER BY 1, 4`

// A call that fits no entry is the user's error on PostgreSQL, so the entries must take every form in its catalog.
func (on *target) takesEveryForm(t *testing.T) {
	db, names := on.Open(t), builtin.FunctionNames(dialect.Postgres)
	must(db.Exec(`CREATE EXTENSION pgcrypto; CREATE EXTENSION "uuid-ossp"`))
	held := differential.NewGenerator(on.dialect.Name, *seed).Next()
	on.comparison.Hold(held)
	forms := must(db.Query(formsOfFunctions))
	defer forms.Close()
	for forms.Next() {
		var name, kind, parameters, repeated string
		var optional int
		must(0, forms.Scan(&name, &kind, &optional, &parameters, &repeated))
		args := sampleArguments(parameters, repeated)
		if !slices.Contains(names, name) || slices.Contains(args, "") {
			continue
		}
		for count := len(args) - optional; count <= len(args); count++ {
			sql := fmt.Sprintf("SELECT %s(%s)%s FROM item WHERE false", name, strings.Join(args[:count], ", "), map[string]string{"w": " OVER ()"}[kind])
			if got := on.comparison.Outcome(held.Written(sql)); got != "equal" && got != "unchecked" {
				t.Error(got)
			}
		}
	}
}

// sampleArguments has an empty text for each type that we do not know.
func sampleArguments(parameters, repeated string) []string {
	var args []string
	for parameter := range strings.FieldsFuncSeq(parameters, func(char rune) bool { return char == ',' }) {
		args = append(args, samples[strings.TrimSpace(parameter)])
	}
	if repeated != "" {
		args = append(args[:len(args)-1], samples[repeated], samples[repeated])
	}
	return args
}
