package store

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Window picks a stretch of a list that runs from the newest to the oldest.
type Window struct {
	Cursor uuid.UUID `query:"cursor" doc:"The next_cursor of the page before."`
	Limit  int       `query:"limit" default:"50" min:"1" max:"1000" doc:"The most items on a page."`
}

// Period limits a list to what was stored in some time.
type Period struct {
	Since time.Time `query:"since" doc:"From this date (UTC) or RFC 3339 time on."`
	Until time.Time `query:"until" doc:"Before this date (UTC) or RFC 3339 time."`
}

// Origin limits a list by where the code came from.
type Origin struct {
	Chain    []string  `query:"chain" doc:"The chain's name."`
	Address  string    `query:"address" doc:"The contract's address."`
	CodeHash string    `query:"code_hash" doc:"The Keccak-256 of deployed code, or the SHA-256 of an upload."`
	Run      uuid.UUID `query:"run" doc:"The id of the run that found it."`
}

// Page is a stretch of a list.
type Page[T any] struct {
	Items []T `json:"items"`
	// NextCursor is null on the last page.
	NextCursor *uuid.UUID `json:"next_cursor"`
}

// paginate takes up to one item more than the window holds: that one shows that a page follows.
func paginate[T any](items []T, window Window, id func(T) uuid.UUID) *Page[T] {
	if len(items) <= window.Limit {
		return &Page[T]{Items: append([]T{}, items...)}
	}
	return &Page[T]{Items: items[:window.Limit], NextCursor: new(id(items[window.Limit-1]))}
}

func newID() uuid.UUID { return uuid.Must(uuid.NewV7()) }

// firstIDAt returns the least id that can be made at a time.
func firstIDAt(at time.Time) (id uuid.UUID) {
	binary.BigEndian.PutUint64(id[:], uint64(max(0, at.UnixMilli()))<<16)
	return id
}

func timeOf(id uuid.UUID) time.Time {
	return time.UnixMilli(int64(binary.BigEndian.Uint64(id[:]) >> 16)).UTC()
}

// conditions builds a where clause. Values only ever travel as parameters.
type conditions struct {
	clauses []string
	values  []any
}

// parameter returns the placeholder for a value.
func (c *conditions) parameter(value any) string {
	c.values = append(c.values, value)
	return fmt.Sprintf("$%d", len(c.values))
}

// add appends a clause in which each %s stands for one of values.
func (c *conditions) add(clause string, values ...any) {
	placeholders := make([]any, len(values))
	for i, value := range values {
		placeholders[i] = c.parameter(value)
	}
	c.clauses = append(c.clauses, fmt.Sprintf(clause, placeholders...))
}

func (c *conditions) addIf(wanted bool, clause string, values ...any) {
	if wanted {
		c.add(clause, values...)
	}
}

func (c *conditions) anyOf(column string, values []string) {
	c.addIf(len(values) > 0, column+" = any(%s)", values)
}

func (c *conditions) visibleTo(org OrgID) { c.add("org_id in (0, %s)", org) }

func (c *conditions) within(period Period, cursor uuid.UUID) {
	c.addIf(cursor != uuid.Nil, "id < %s", cursor)
	c.addIf(!period.Since.IsZero(), "id >= %s", firstIDAt(period.Since))
	c.addIf(!period.Until.IsZero(), "id < %s", firstIDAt(period.Until))
}

// from leaves out the chain, which findings keep in their kind.
func (c *conditions) from(origin Origin) {
	c.addIf(origin.Address != "", "address = %s", strings.ToLower(origin.Address))
	c.addIf(origin.CodeHash != "", "code_hash = %s", "0x"+strings.TrimPrefix(strings.ToLower(origin.CodeHash), "0x"))
	c.addIf(origin.Run != uuid.Nil, "run_id = %s", origin.Run)
}

// ofScan follows an organisation's scan of an address to the shared scan that holds its results.
func (c *conditions) ofScan(org OrgID, scan uuid.UUID) {
	c.addIf(scan != uuid.Nil, "scan_id = (select coalesce(shared_id, id) from scans where id = %s and org_id in (0, %s))", scan, org)
}

func (c *conditions) clone() *conditions {
	return &conditions{clauses: slices.Clone(c.clauses), values: slices.Clone(c.values)}
}

func (c *conditions) String() string {
	if len(c.clauses) == 0 {
		return "true"
	}
	return strings.Join(c.clauses, " and ")
}

// arguments are planned afresh each time, since the best index depends on the values.
func (c *conditions) arguments() []any {
	return append([]any{pgx.QueryExecModeCacheDescribe}, c.values...)
}

// newestVisible selects a window from the organisation's rows and the public ones, as two ranges
// of one index.
func (c *conditions) newestVisible(org OrgID, columns, table string, window Window) string {
	order := fmt.Sprintf("order by id desc limit %d", window.Limit+1)
	owned := fmt.Sprintf("select %s from %s where %s and org_id =", columns, table, c)
	return fmt.Sprintf("(%[1]s 0 %[2]s) union all (%[1]s %[3]s %[2]s) %[2]s", owned, order, c.parameter(org))
}
