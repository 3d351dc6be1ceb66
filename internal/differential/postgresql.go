package differential

import (
	"context"
	"errors"
	"iter"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"sqlrehearse/core/tap"
	"sqlrehearse/core/types"
)

type postgreSQL struct {
	ctx        context.Context
	url        string
	conn       *pgconn.PgConn
	types      *pgtype.Map
	isIsolated bool
	programs   int // that the connection has run
}

// ConnectPostgreSQL connects to an empty database. The connection ends with the server.
func ConnectPostgreSQL(ctx context.Context, url string) Connection {
	return &postgreSQL{ctx: context.WithoutCancel(ctx), url: url, conn: must(pgconn.Connect(ctx, url)), types: pgtype.NewMap()}
}

// programsOnConnection bounds the programs whose plans a connection keeps. It looks at all of them for each definition.
const programsOnConnection = 50

func (p *postgreSQL) Fill(inserts []string) bool {
	if p.programs > programsOnConnection {
		must(0, p.conn.Close(p.ctx))
		p.conn, p.programs = must(pgconn.Connect(p.ctx, p.url)), 0
	}
	mustDo(p, "TRUNCATE line, item")
	return doesAll(p, inserts)
}

func (p *postgreSQL) Isolate(work func()) {
	mustDo(p, "BEGIN")
	p.isIsolated = true
	work()
	p.isIsolated = false
	mustDo(p, "ROLLBACK")
}

func (p *postgreSQL) OtherPlans() iter.Seq[string] {
	return eachSetting(p, "RESET ALL", "SET enable_hashjoin = off", "SET enable_indexscan = off", "SET enable_seqscan = off")
}

// Exec lets a failure spoil nothing but its statement, as outside a transaction.
func (p *postgreSQL) Exec(sql string) Answer {
	if !p.isIsolated {
		return p.send(sql)
	}
	p.send("SAVEPOINT statement")
	answer := p.send(sql)
	if answer.Status == tap.Failed {
		p.send("ROLLBACK TO statement")
	}
	return answer
}

func (p *postgreSQL) send(sql string) Answer {
	if strings.Contains(sql, "$$") {
		p.programs++
	}
	reader := p.conn.ExecParams(p.ctx, sql, nil, nil, nil, nil)
	answer := Answer{Status: tap.Done}
	for _, field := range reader.FieldDescriptions() {
		answer.Columns = append(answer.Columns, field.Name)
		answer.Kinds = append(answer.Kinds, p.kind(field.DataTypeOID))
	}
	for reader.NextRow() {
		row := make([]*string, len(answer.Columns))
		for i, cell := range reader.Values() {
			switch {
			case cell == nil:
			case answer.Kinds[i] == types.Boolean:
				row[i] = new(map[string]string{"t": "true", "f": "false"}[string(cell)])
			default:
				row[i] = new(string(cell))
			}
		}
		answer.Rows = append(answer.Rows, row)
	}
	tag, err := reader.Close()
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		class := classOfCode(refusal.Code, refusal.Message)
		return Answer{Status: tap.Failed, Class: class, Message: refusal.Code + ": " + refusal.Message}
	}
	if !must(tag, err).Select() {
		answer.Affected = tag.RowsAffected()
	}
	return answer
}

const voidOID = 2278

var postgreSQLKinds = map[string]types.Kind{
	"bool": types.Boolean, "int2": types.Integer, "int4": types.Integer, "int8": types.Integer, "numeric": types.Decimal,
	"float4": types.Float, "float8": types.Float, "text": types.Text, "varchar": types.Text, "bpchar": types.Text,
	"bytea": types.Binary, "date": types.Date, "time": types.Time, "timestamp": types.Timestamp,
	"timestamptz": types.TimestampTZ, "interval": types.Interval, "uuid": types.UUID, "json": types.JSON,
	"jsonb": types.JSON, "record": types.Struct,
}

func (p *postgreSQL) kind(oid uint32) types.Kind {
	known, ok := p.types.TypeForOID(oid)
	switch {
	case oid == voidOID:
		return types.Unknown
	case !ok:
		return types.Struct // the only types of our own are those of the tables' rows
	case strings.HasPrefix(known.Name, "_"):
		return types.Array
	}
	return postgreSQLKinds[known.Name]
}
