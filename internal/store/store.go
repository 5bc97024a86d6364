// Package store keeps the service's data in Postgres.
//
// Whatever reads or changes data for a request takes the organisation, and answers [ErrNotFound]
// alike for what does not exist and for what is another's.
package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

// ErrNotFound means that the organisation has no such thing.
var ErrNotFound = errors.New("not found")

// OrgID identifies an organisation.
type OrgID int64

// Public owns what every organisation may read.
const Public OrgID = 0

// Store is the database.
type Store struct {
	Pool *pgxpool.Pool
}

//go:embed migrations/*.sql
var migrations embed.FS

// Open connects with room for that many connections, unless the URL sets pool_max_conns, and
// brings the schema up to date.
func Open(ctx context.Context, url string, connections int) (*Store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The parser's message may quote the password.
		return nil, errors.New("the database URL is not valid: it should look like postgres://user:password@host/database")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = int32(connections)
	}
	// Compiling a plan takes longer than any of our queries.
	config.ConnConfig.RuntimeParams["jit"] = "off"
	// So does starting a parallel worker, on a machine whose cores are scanning.
	config.ConnConfig.RuntimeParams["max_parallel_workers_per_gather"] = "0"
	config.ConnConfig.RuntimeParams["timezone"] = "UTC"
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	store := &Store{Pool: pool}
	if err := store.migrate(ctx); err != nil {
		pool.Close()
		return nil, fmt.Errorf("preparing the database: %w", err)
	}
	return store, nil
}

// Close waits for the queries under way.
func (s *Store) Close() { s.Pool.Close() }

func (s *Store) migrate(ctx context.Context) error {
	files, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	return s.transact(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, "migrate"); err != nil {
			return err
		}
		migrator, err := rivermigrate.New(riverpgxv5.New(s.Pool), nil)
		if err != nil {
			return err
		}
		if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, "create table if not exists migrations (name text primary key)"); err != nil {
			return err
		}
		var applied int
		if err := tx.QueryRow(ctx, "select count(*) from migrations").Scan(&applied); err != nil {
			return err
		}
		if applied > len(files) {
			return errors.New("a newer symexplainer has changed the schema: use that version")
		}
		for _, file := range files[applied:] {
			sql, err := migrations.ReadFile(file)
			if err != nil {
				return err
			}
			if _, err := tx.Exec(ctx, string(sql)); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
			if _, err := tx.Exec(ctx, "insert into migrations values ($1)", file); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Store) transact(ctx context.Context, change func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, s.Pool, change)
}

// lock holds a name, across all servers, until the transaction ends.
func lock(ctx context.Context, tx pgx.Tx, name ...any) error {
	_, err := tx.Exec(ctx, "select pg_advisory_xact_lock(hashtextextended($1, 0))", fmt.Sprintln(name...))
	return err
}

// querier is a pool or a transaction.
type querier interface {
	Query(ctx context.Context, sql string, arguments ...any) (pgx.Rows, error)
	Exec(ctx context.Context, sql string, arguments ...any) (pgconn.CommandTag, error)
}

// one returns a query's only row as a struct, by column name.
func one[T any](ctx context.Context, db querier, sql string, arguments ...any) (*T, error) {
	rows, _ := db.Query(ctx, sql, arguments...)
	row, err := pgx.CollectOneRow(rows, pgx.RowToAddrOfStructByNameLax[T])
	return row, translate(err)
}

// all returns a query's rows as structs, by column name.
func all[T any](ctx context.Context, db querier, sql string, arguments ...any) ([]T, error) {
	rows, _ := db.Query(ctx, sql, arguments...)
	return pgx.CollectRows(rows, pgx.RowToStructByNameLax[T])
}

// column returns the values of a query's only column.
func column[T any](ctx context.Context, db querier, sql string, arguments ...any) ([]T, error) {
	rows, _ := db.Query(ctx, sql, arguments...)
	return pgx.CollectRows(rows, pgx.RowTo[T])
}

// value returns a query's only value.
func value[T any](ctx context.Context, db querier, sql string, arguments ...any) (T, error) {
	rows, _ := db.Query(ctx, sql, arguments...)
	found, err := pgx.CollectOneRow(rows, pgx.RowTo[T])
	return found, translate(err)
}

func translate(err error) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return ErrNotFound
	}
	return err
}

// storable replaces what a text column refuses and a stranger's file name or string may hold.
func storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

func storables(texts []string) []string {
	stored := make([]string, len(texts))
	for i, text := range texts {
		stored[i] = storable(text)
	}
	return stored
}
