package builtin

// postgresForms are the forms that PostgreSQL has, up to release 18, beside those that are emulated.
var postgresForms = map[string][]string{
	"ARRAY_FILL":               {"(item any, dimensions any, bounds any) array"},
	"ARRAY_POSITION":           {"(items array, item any, start integer) integer"},
	"AVG":                      {"(value interval) interval"},
	"BIT_LENGTH":               {"(content bytes) integer"},
	"BTRIM":                    {"(content bytes, trimmed any) bytes", "(content any, trimmed bytes) bytes"},
	"GENERATE_SERIES":          {"(start datetime, stop datetime, step any, zone text) table()"},
	"GENERATE_SUBSCRIPTS":      {"(items array, dimension integer, reverse boolean) table()"},
	"HMAC":                     {"(content bytes, key any, algorithm text) bytes", "(content any, key bytes, algorithm text) bytes"},
	"ISFINITE":                 {"(span interval) boolean"},
	"JSON_POPULATE_RECORD":     {"(base any, document json [, as_text boolean]) table()"},
	"JSON_POPULATE_RECORDSET":  {"(base any, document json [, as_text boolean]) table()"},
	"JSON_STRIP_NULLS":         {"(document json, in_arrays boolean) json"},
	"JSONB_DELETE":             {"(document json, key text, next text, ...) json"},
	"JSONB_PATH_EXISTS":        {"(document json, path text, variables json [, silent boolean]) boolean"},
	"JSONB_PATH_QUERY":         {"(document json, path text, variables json [, silent boolean]) table()"},
	"JSONB_PATH_QUERY_ARRAY":   {"(document json, path text, variables json [, silent boolean]) json"},
	"JSONB_PATH_QUERY_FIRST":   {"(document json, path text, variables json [, silent boolean]) json"},
	"JSONB_POPULATE_RECORD":    {"(base any, document json) table()"},
	"JSONB_POPULATE_RECORDSET": {"(base any, document json) table()"},
	"JSONB_STRIP_NULLS":        {"(document json, in_arrays boolean) json"},
	"LENGTH":                   {"(content bytes, encoding text) integer"},
	"LTRIM":                    {"(content bytes, trimmed any) bytes", "(content any, trimmed bytes) bytes"},
	"OVERLAY":                  {"(content bytes PLACING new any FROM start integer [FOR length integer]) bytes"},
	"PG_ADVISORY_XACT_LOCK":    {"(key integer, other integer) text"},
	"POSITION":                 {"(part bytes IN content any) integer", "(part any IN content bytes) integer"},
	"RANDOM":                   {"(least number, greatest number) number"},
	"REVERSE":                  {"(content bytes) bytes"},
	"RTRIM":                    {"(content bytes, trimmed any) bytes", "(content any, trimmed bytes) bytes"},
	"STRING_AGG":               {"(content bytes, separator any) bytes", "(content any, separator bytes) bytes"},
	"TIMEZONE":                 {"(offset interval, moment datetime) datetime", "(moment datetime) datetime"},
	"TRIM":                     {"(side any, characters any [, content any]) bytes"},
	"UUIDV7":                   {"(shift any) uuid"},
	"WIDTH_BUCKET":             {"(x any, thresholds array) integer"},
}

func init() {
	for name, signatures := range postgresForms {
		kind := Named(postgres, name)[0].Kind
		for _, signature := range signatures {
			define(&Function{Names: Names{name: postgres}, Kind: kind, Signature: signature, Bind: declared})
		}
	}
}
