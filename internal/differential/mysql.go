package differential

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/go-sql-driver/mysql"

	"sqlrehearse/core/tap"
	"sqlrehearse/core/types"
)

type mySQL struct {
	ctx  context.Context
	conn *sql.Conn
}

// ConnectMySQL connects to an empty database of MySQL or MariaDB. The connection ends with the server.
func ConnectMySQL(ctx context.Context, dsn string) Connection {
	// The platforms' drivers count the rows that a write finds, and not only those that it changes.
	pool := must(sql.Open("mysql", dsn+"?clientFoundRows=true"))
	// A context that can end costs each statement a goroutine to watch it.
	m := &mySQL{ctx: context.WithoutCancel(ctx), conn: must(pool.Conn(ctx))}
	mustDo(m, "SET NAMES utf8mb4")                      // takes the server's default collation in place of the driver's
	mustDo(m, "SET GLOBAL innodb_file_per_table = OFF") // which makes a case's own tables far quicker to create
	return m
}

func (m *mySQL) Fill(inserts []string) bool {
	mustDo(m, "DELETE FROM line", "DELETE FROM item")
	return doesAll(m, inserts)
}

func (m *mySQL) Isolate(work func()) {
	mustDo(m, "BEGIN")
	work()
	mustDo(m, "ROLLBACK")
}

func (m *mySQL) OtherPlans() iter.Seq[string] {
	return eachSetting(m, "SET optimizer_switch = DEFAULT, sql_buffer_result = 0", "SET sql_buffer_result = 1",
		"SET optimizer_switch = 'derived_merge=off'", "SET optimizer_switch = 'semijoin=off,materialization=off'",
		"SET optimizer_switch = 'subquery_cache=off'")
}

func (m *mySQL) Exec(text string) Answer {
	send := m.query
	if write.MatchString(text) && !strings.Contains(text, "RETURNING") {
		send = m.write
	}
	answer, err := send(text)
	if refusal, ok := errors.AsType[*mysql.MySQLError](err); ok {
		code := strconv.Itoa(int(refusal.Number))
		return Answer{Status: tap.Failed, Class: classOfCode(code, refusal.Message), Message: code + ": " + refusal.Message}
	}
	return must(answer, err)
}

func (m *mySQL) write(text string) (Answer, error) {
	result, err := m.conn.ExecContext(m.ctx, text)
	if err != nil {
		return Answer{}, err
	}
	return Answer{Status: tap.Done, Affected: must(result.RowsAffected())}, nil
}

func (m *mySQL) query(text string) (Answer, error) {
	rows, err := m.conn.QueryContext(m.ctx, text)
	if err != nil {
		return Answer{}, err
	}
	defer rows.Close()
	answer := Answer{Status: tap.Done}
	for _, column := range must(rows.ColumnTypes()) {
		answer.Columns = append(answer.Columns, column.Name())
		answer.Kinds = append(answer.Kinds, mySQLKind(column.DatabaseTypeName()))
	}
	for rows.Next() {
		row, targets := make([]*string, len(answer.Columns)), make([]any, len(answer.Columns))
		for i := range row {
			targets[i] = &row[i]
		}
		must(0, rows.Scan(targets...))
		answer.Rows = append(answer.Rows, row)
	}
	for at, kind := range answer.Kinds {
		hasValue := func(row []*string) bool { return row[at] != nil }
		if kind == types.Binary && !slices.ContainsFunc(answer.Rows, hasValue) { // the type of a function of a bare NULL
			answer.Kinds[at] = types.Unknown
		}
	}
	if write.MatchString(text) {
		answer.Affected = int64(len(answer.Rows))
	}
	return answer, rows.Err()
}

var mySQLKinds = map[string]types.Kind{
	"NULL": types.Unknown, "YEAR": types.Integer, "DECIMAL": types.Decimal, "FLOAT": types.Float, "DOUBLE": types.Float,
	"DATE": types.Date, "TIME": types.Time, "DATETIME": types.Timestamp, "TIMESTAMP": types.Timestamp,
	"JSON": types.JSON, "ENUM": types.Text,
}

func mySQLKind(name string) types.Kind {
	kind, isListed := mySQLKinds[name]
	switch {
	case isListed:
		return kind
	case strings.HasSuffix(name, "INT"):
		return types.Integer
	case strings.HasSuffix(name, "CHAR"), strings.HasSuffix(name, "TEXT"):
		return types.Text
	case strings.HasSuffix(name, "BINARY"), strings.HasSuffix(name, "BLOB"):
		return types.Binary
	}
	panic(fmt.Sprintf("the type %q has no kind", name))
}
