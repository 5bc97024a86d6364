package store

import (
	"context"

	"github.com/google/uuid"
)

// Contract is a token that a scan judged.
type Contract struct {
	ID         uuid.UUID  `json:"id"`
	ScanID     uuid.UUID  `json:"scan"`
	Name       string     `json:"name"`
	Standards  []string   `json:"standards"`
	Traits     []string   `json:"traits"`
	Chain      *string    `json:"chain"`
	Address    *string    `json:"address"`
	CodeHash   string     `json:"code_hash"`
	RunID      *uuid.UUID `json:"run"`
	Findings   int        `json:"findings"`
	Undecided  int        `json:"undecided"`
	Superseded bool       `json:"superseded"`
}

// ContractFilter picks contracts.
type ContractFilter struct {
	Window
	Period
	Origin
	Standard []string  `query:"standard" doc:"A pack's id, such as erc20."`
	Trait    []string  `query:"trait" doc:"A trait, such as fee-on-transfer."`
	Scan     uuid.UUID `query:"scan" doc:"A scan's id."`
}

// Contracts lists the tokens that were judged, with or without findings.
func (s *Store) Contracts(ctx context.Context, org OrgID, filter ContractFilter) (*Page[Contract], error) {
	var where conditions
	where.within(filter.Period, filter.Cursor)
	where.from(filter.Origin)
	where.ofScan(org, filter.Scan)
	where.anyOf("chain", filter.Chain)
	where.addIf(len(filter.Standard) > 0, "standards && %s", filter.Standard)
	where.addIf(len(filter.Trait) > 0, "traits && %s", filter.Trait)
	where.addIf(filter.Scan == uuid.Nil && filter.Run == uuid.Nil, "not superseded")
	const columns = "id, scan_id, name, standards, traits, chain, address, code_hash, run_id, findings, undecided, superseded"
	sql := where.newestVisible(org, columns, "contracts", filter.Window)
	contracts, err := all[Contract](ctx, s.Pool, sql, where.arguments()...)
	return paginate(contracts, filter.Window, func(contract Contract) uuid.UUID { return contract.ID }), err
}
