package differential

import (
	"regexp"
	"slices"
	"strings"
)

// Class is the reason for an error, as coarse as a user needs it in order to look in the right place.
type Class string

// otherClass is that of the errors that fit no other: a form that the database does not take.
const otherClass Class = "form"

type classRule struct {
	class Class
	// codes are PostgreSQL's SQLSTATEs, the error numbers of MySQL and MariaDB, and Spark's conditions.
	codes string
	// words are found in our message.
	words *regexp.Regexp
}

func words(pattern string) *regexp.Regexp { return regexp.MustCompile("(?i)" + pattern) }

// The first rule that fits decides.
var classRules = []classRule{
	{class: otherClass, words: words(`dynamic SQL is not valid|^Error (1071|1101)`)},
	{class: "raised", codes: "P0001 1644 USER_RAISED_EXCEPTION", words: words(`^(Error 1644: )?refused`)},
	{class: "no rows", codes: "P0002 1329", words: words(`no rows|no data`)},
	{class: "no branch", codes: "20000 1339 2F005 1321", words: words(`case not found|without RETURN`)},
	{class: "division by zero", codes: "22012 1365 DIVIDE_BY_ZERO REMAINDER_BY_ZERO INTERVAL_DIVIDED_BY_ZERO",
		words: words(`(division|remainder) by (zero|0)`)},
	{class: "too long", codes: "22001 1406 EXCEED_LIMIT_LENGTH", words: words(`too long|exceeds .* length`)},
	{class: "null", codes: "23502 1048 1364 1138 1423 NOT_NULL_ASSERT_VIOLATION",
		words: words(`not.null constraint|cannot be null|is NOT NULL|have a default value|null values`)},
	{class: "check", codes: "23514 3819 4025", words: words(`check constraint`)},
	{class: "foreign key", codes: "23503 1451 1452 3008", words: words(`foreign key`)},
	{class: "duplicate", codes: "23505 1062", words: words(`duplicate (key|entry)|unique index`)},
	{class: "too many rows", codes: "21000 P0003 1172 1242 SCALAR_SUBQUERY_TOO_MANY_ROWS",
		words: words(`more than (one|1) row|a second time`)},
	{class: "out of range",
		codes: "22003 1264 1690 1916 ARITHMETIC_OVERFLOW BINARY_ARITHMETIC_OVERFLOW CAST_OVERFLOW " +
			"CAST_OVERFLOW_IN_TABLE_INSERT NUMERIC_VALUE_OUT_OF_RANGE",
		words: words(`out of range|overflow`)},
	{class: "bad value",
		codes: "22P02 22007 22009 22011 22023 2201B 2201F 2201E 22025 1292 1525 1366 1067 1411 1441 3140 3141 3146 3156 " +
			"3143 3158 4037 4038 INVALID_FORMAT CAST_INVALID_INPUT CANNOT_PARSE_TIMESTAMP INVALID_ARRAY_INDEX INVALID_ARRAY_INDEX_IN_ELEMENT_AT " +
			"INVALID_INDEX_OF_ZERO DATETIME_FIELD_OUT_OF_BOUNDS INVALID_PARAMETER_VALUE MALFORMED_RECORD_IN_PARSING",
		words: words(`invalid (input|default)|incorrect .* value|invalid JSON|not (a )?valid|malformed|truncated|cannot (extract|call|get|cast jsonb|delete|set path|replace existing)|path element|` +
			`negative|out of bounds|can't parse|not be parsed`)},
	{class: "grouping", codes: "42803 1055 1111 1140 MISSING_AGGREGATION MISSING_GROUP_BY",
		words: words(`aggregate|GROUP BY|invalid expressions: count`)},
	{class: "name",
		codes: "42P01 42703 42702 42P07 42701 1146 1054 1052 1050 1051 1060 1061 1072 1091 1826 3820 3822 42710 UNRESOLVED_COLUMN " +
			"ORDER_BY_POS_OUT_OF_RANGE TABLE_OR_VIEW_NOT_FOUND AMBIGUOUS_REFERENCE TABLE_OR_VIEW_ALREADY_EXISTS",
		words: words(`(relation|table|column) .*(not exist|n't exist|be found)|unknown column|ambiguous|already (exists|has)|` +
			`cannot be resolved|has no (column|table)|no table in reach|position \d+ is not in|could be a column of|is an alias of|no column|two columns of one name`)},
	{class: "type",
		codes: "42883 42804 42846 42725 42P18 1267 1270 1271 4078 DATATYPE_MISMATCH INCOMPATIBLE_COLUMN_TYPE " +
			"INCOMPATIBLE_DATA_FOR_TABLE INVALID_INLINE_TABLE",
		words: words(`(operator|function|procedure) .*(does not exist|not unique|matches the given)|expected type|cannot be (used as|applied|cast|matched)|cannot cast|not supported by type|polymorphic type|equality operator`)},
}

// vagueCodes stand for errors of several classes, so that their messages decide.
const vagueCodes = "42P10 1296 INVALID_WHERE_CONDITION"

// broadClasses are the servers' errors that stand for several of ours, whatever their messages say.
var broadClasses = map[Class][]Class{
	"1265":  {"bad value", "too long", "null"}, // MySQL's "Data truncated"
	"22008": {"bad value", "out of range"},     // PostgreSQL's for a field of a date
}

// covers reports whether the server's class of error takes in ours.
func (theirs Class) covers(ours Class) bool {
	return theirs == ours || slices.Contains(broadClasses[theirs], ours)
}

func classOfCode(code, message string) Class {
	switch {
	case broadClasses[Class(code)] != nil:
		return Class(code)
	case slices.Contains(strings.Fields(vagueCodes), code):
		return classOfMessage(message)
	case strings.Contains(message, "LENGTH_MISMATCH"): // which Spark files under types
		return otherClass
	}
	for _, rule := range classRules {
		if slices.Contains(strings.Fields(rule.codes), code) {
			return rule.class
		}
	}
	return otherClass
}

func classOfMessage(message string) Class {
	for _, rule := range classRules {
		if rule.words.MatchString(message) {
			return rule.class
		}
	}
	return otherClass
}
