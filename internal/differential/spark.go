package differential

import (
	_ "embed"
	"encoding/json"
	"io"
	"iter"
	"strconv"
	"strings"

	"sqlrehearse/core/tap"
	"sqlrehearse/core/types"
)

// SparkProgram is the Python program at the other end of ConnectSpark.
//
//go:embed spark.py
var SparkProgram string

type spark struct {
	requests *json.Encoder
	replies  *json.Decoder
}

// ConnectSpark speaks to SparkProgram through its standard input and output.
func ConnectSpark(input io.Writer, output io.Reader) Connection {
	return &spark{requests: json.NewEncoder(input), replies: json.NewDecoder(output)}
}

func (s *spark) Fill(inserts []string) bool {
	mustDo(s, `\release`, "TRUNCATE TABLE item", "TRUNCATE TABLE line")
	isFilled := doesAll(s, inserts)
	mustDo(s, `\hold`)
	return isFilled
}

func (s *spark) Isolate(func()) {
	panic("Spark has no transactions, so its cases write only to tables of their own")
}

// OtherPlans leaves out the rules by which the optimizer drops a computation, and with it an error.
func (s *spark) OtherPlans() iter.Seq[string] {
	const optimizer = "org.apache.spark.sql.catalyst.optimizer."
	usual := "SET spark.sql.optimizer.excludedRules = " + optimizer + "ConvertToLocalRelation"
	literal := usual
	const rules = `SimplifyConditionals BooleanSimplification PushFoldableIntoBranches UnwrapCastInBinaryComparison
		NullPropagation ReplaceNullWithFalseInPredicate`
	for rule := range strings.FieldsSeq(rules) {
		literal += "," + optimizer + rule
	}
	return eachSetting(s, usual, literal)
}

var sparkKinds = map[string]types.Kind{
	"boolean": types.Boolean, "tinyint": types.Integer, "smallint": types.Integer, "int": types.Integer,
	"bigint": types.Integer, "decimal": types.Decimal, "float": types.Float, "double": types.Float, "string": types.Text,
	"binary": types.Binary, "date": types.Date, "timestamp_ntz": types.Timestamp, "timestamp": types.TimestampTZ,
	"interval": types.Interval, "variant": types.JSON, "array": types.Array, "struct": types.Struct,
}

func (s *spark) Exec(sql string) Answer {
	var reply struct {
		Condition, Message string
		Columns, Types     []string
		Rows               [][]*string
	}
	must(0, s.requests.Encode(sql))
	must(0, s.replies.Decode(&reply))
	if strings.HasSuffix(reply.Condition, ".CANNOT_SAFELY_CAST") {
		return Answer{Status: tap.NotRun, Message: "Spark's own tables refuse a value that Delta Lake's would cast."}
	}
	if reply.Message != "" {
		condition, _, _ := strings.Cut(reply.Condition, ".")
		return Answer{Status: tap.Failed, Class: classOfCode(condition, reply.Message), Message: reply.Message}
	}
	answer := Answer{Status: tap.Done, Affected: uncounted, Columns: reply.Columns, Rows: reply.Rows}
	for at, name := range reply.Types {
		answer.Kinds = append(answer.Kinds, sparkKinds[name])
		for _, row := range answer.Rows {
			if name == "float" && row[at] != nil {
				row[at] = new(shortestFloat(*row[at]))
			}
		}
	}
	return answer
}

// shortestFloat drops the needless digit that Java 17 prints for some floats.
func shortestFloat(printed string) string {
	return strconv.FormatFloat(must(strconv.ParseFloat(printed, 32)), 'g', -1, 32)
}
