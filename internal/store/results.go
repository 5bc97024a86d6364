package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"symexplainer/internal/review"
	"symexplainer/pkg/report"
	"symexplainer/pkg/solidity/source"
)

// The sources of findings. Only FromScan's are proved.
const (
	FromScan      = "scan"
	FromSuspicion = "suspicion"
	FromReview    = "review"
)

// Result is what a scan or a review came to.
type Result struct {
	// Document is the report as JSON.
	Document  json.RawMessage
	Error     *report.Error
	Model     *report.ModelUse
	Contracts []Contract
	Findings  []Finding
	// Partial means that another try might give more, so the result must not answer a later request.
	Partial bool
}

// NewResult lays a report out for storing.
func NewResult(scanned *report.Report) (*Result, error) {
	document, err := json.Marshal(scanned)
	result := &Result{Document: document, Error: scanned.Error, Model: scanned.Model}
	result.Partial = scanned.Error != nil || scanned.Model != nil && len(scanned.Model.Skipped) > 0
	for i, contract := range scanned.Contracts {
		row := Contract{Name: contract.Name, Standards: contract.Standards, Findings: len(contract.Findings)}
		for _, trait := range contract.Traits {
			row.Traits = append(row.Traits, trait.ID)
		}
		row.Traits = slices.Compact(slices.Sorted(slices.Values(row.Traits)))
		for _, check := range contract.Checks {
			if check.Verdict == report.Undecided {
				row.Undecided++
			}
		}
		result.Contracts = append(result.Contracts, row)

		add := func(list string, index int, at report.Location, finding Finding) {
			finding.Standard, _, _ = strings.Cut(finding.Rule, "/")
			finding.Contract, finding.Traits, finding.File, finding.Line = contract.Name, row.Traits, at.File, at.Line
			finding.Pointer = []string{"contracts", strconv.Itoa(i), list, strconv.Itoa(index)}
			result.Findings = append(result.Findings, finding)
		}
		for j, found := range contract.Findings {
			add("findings", j, found.Location, Finding{Source: FromScan, Fingerprint: found.ID, Rule: found.Rule, Title: found.Title,
				Severity: string(found.Severity), Evidence: string(found.Evidence), Needs: string(found.Needs), Functions: found.Functions})
		}
		for j, found := range contract.Suspicions {
			add("suspicions", j, found.Location, Finding{Source: FromSuspicion, Fingerprint: found.ID, Rule: found.Rule, Title: found.Title,
				Severity: string(found.Severity), Functions: []string{found.Function}})
		}
	}
	return result, err
}

// NewReviewResult lays a review out for storing. An audit's findings all have the rule
// review/audit, and a classification's have their class, such as review/SWC-107.
func NewReviewResult(reviewed *review.Result) (*Result, error) {
	document, err := json.Marshal(reviewed)
	result := &Result{Document: document, Model: reviewed.Model, Partial: !reviewed.Complete}
	for i, found := range reviewed.Findings {
		result.Findings = append(result.Findings, Finding{
			Source: FromReview, Fingerprint: found.ID, Rule: "review/" + cmp.Or(found.SWC, string(reviewed.Mode)), Title: found.RootCause,
			Severity: string(found.Severity), Evidence: found.Evidence, Contract: found.Contract, Functions: strings.Fields(found.Function),
			File: found.Location.File, Line: found.Location.Line, Pointer: []string{"findings", strconv.Itoa(i)},
		})
	}
	return result, err
}

// Finish stores the result of an organisation's scan, unless it has one or was deleted. A scan of
// an address brings a publication, and its findings are stored under that.
func (s *Store) Finish(ctx context.Context, org OrgID, id uuid.UUID, result *Result, shared *Publication) error {
	return s.transact(ctx, func(tx pgx.Tx) error {
		if err := lockFindings(ctx, tx, org); err != nil {
			return err
		}
		target, err := closeScan(ctx, tx, id, result)
		if errors.Is(err, ErrNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		if shared == nil {
			err = insertRows(ctx, tx, target, result)
		} else {
			err = link(ctx, tx, id, shared)
		}
		if err != nil {
			return err
		}
		return announce(ctx, tx, id)
	})
}

// lockFindings lets one transaction at a time change an organisation's findings, so that their
// counts cannot deadlock. An organisation's lock is taken before the public one.
func lockFindings(ctx context.Context, tx pgx.Tx, org OrgID) error {
	return lock(ctx, tx, "findings", org)
}

// closed is what a scan's findings and contracts inherit from it.
type closed struct {
	ID             uuid.UUID
	OrgID          OrgID
	Name, CodeHash string
	Chain, Address *string
	RunID          *uuid.UUID
}

func closeScan(ctx context.Context, tx pgx.Tx, id uuid.UUID, result *Result) (*closed, error) {
	status, count := Done, 0
	if result.Error != nil {
		status = Failed
	}
	for _, finding := range result.Findings {
		if finding.Source != FromSuspicion {
			count++
		}
	}
	undecided := 0
	for _, contract := range result.Contracts {
		undecided += contract.Undecided
	}
	var model report.ModelUse
	if result.Model != nil {
		model = *result.Model
	}
	return one[closed](ctx, tx, `
		update scans set status = $2, report = $3, error = $4, findings = $5, model = nullif($6, ''), prompt_tokens = $7,
			completion_tokens = $8, cost_usd = $9, digest = case when not $10 then digest end, tokens = $11, undecided = $12,
			source = null, finished_at = now()
		where id = $1 and finished_at is null
		returning id, org_id, name, coalesce(code_hash, '') as code_hash, chain, address, run_id`,
		id, status, []byte(result.Document), result.Error, count, model.Name, model.PromptTokens, model.CompletionTokens, model.CostUSD,
		result.Partial, len(result.Contracts), undecided)
}

const insertFinding = `
	with existing as (
		select id from finding_kinds
		where (org_id, source, rule, severity, standard, evidence, needs, chain, superseded) = ($1, $2, $3, $4, $5, $6, $7, coalesce($8, ''), false)
	), created as (
		insert into finding_kinds (org_id, source, rule, severity, standard, evidence, needs, chain, superseded)
		select $1, $2, $3, $4, $5, $6, $7, coalesce($8, ''), false where not exists (table existing) returning id
	)
	insert into findings (kind_id, id, scan_id, run_id, triage_key, line, traits, words, address, code_hash, fingerprint, contract, functions, file, title, pointer)
	values ((table existing union all table created), $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23)`

func insertRows(ctx context.Context, tx pgx.Tx, scan *closed, result *Result) error {
	var batch pgx.Batch
	// Lists run from the newest id down, so going backwards lists them in the report's order.
	for _, c := range slices.Backward(result.Contracts) {
		batch.Queue("insert into contracts values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
			newID(), scan.OrgID, scan.ID, storable(c.Name), storables(c.Standards), storables(c.Traits), scan.Chain, scan.Address,
			scan.CodeHash, scan.RunID, c.Findings, c.Undecided)
	}
	for _, f := range slices.Backward(result.Findings) {
		identity := sha256.Sum256(fmt.Appendf(nil, "%d %q %q %q %q", scan.OrgID, scan.Name, f.Contract, f.Source, f.Fingerprint))
		words := indexWords(strings.Join(append([]string{f.Title, f.Rule, f.Contract, path.Base(f.File)}, f.Functions...), " "))
		batch.Queue(insertFinding, scan.OrgID, f.Source, storable(f.Rule), f.Severity, storable(f.Standard), f.Evidence, f.Needs, scan.Chain,
			newID(), scan.ID, scan.RunID, uuid.UUID(identity[:16]), f.Line, storables(f.Traits), words, scan.Address, scan.CodeHash,
			storable(f.Fingerprint), storable(f.Contract), storables(f.Functions), storable(f.File), storable(f.Title), f.Pointer)
	}
	return tx.SendBatch(ctx, &batch).Close()
}

// Publication is a chain contract's result, which every organisation can read.
type Publication struct {
	Chain, Address, CodeHash string
	// Digest is a hash of the address and all that the analysis depends on.
	Digest []byte
	Result *Result
}

// link points an organisation's scan at the shared one, which it publishes if that is news.
func link(ctx context.Context, tx pgx.Tx, id uuid.UUID, shared *Publication) error {
	if err := lockFindings(ctx, tx, Public); err != nil {
		return err
	}
	sharedID, err := value[uuid.UUID](ctx, tx, "select id from scans where org_id = 0 and digest = $1", shared.Digest)
	if errors.Is(err, ErrNotFound) {
		sharedID, err = publish(ctx, tx, shared, nil)
	}
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, "update scans set shared_id = $2, code_hash = $3 where id = $1", id, sharedID, shared.CodeHash)
	return err
}

// publish stores a shared scan in the place of the address's earlier ones. It needs the public lock.
func publish(ctx context.Context, tx pgx.Tx, shared *Publication, run *uuid.UUID) (uuid.UUID, error) {
	request := Request{Org: Public, Kind: KindScan, Name: shared.Chain + ":" + shared.Address,
		Chain: shared.Chain, Address: shared.Address, CodeHash: shared.CodeHash}
	if shared.Result.Error == nil {
		if err := supersede(ctx, tx, shared.Chain, shared.Address); err != nil {
			return uuid.Nil, err
		}
		request.Digest = shared.Digest
	}
	scan, err := insertScan(ctx, tx, request, run)
	if err != nil {
		return uuid.Nil, err
	}
	target, err := closeScan(ctx, tx, scan.ID, shared.Result)
	if err != nil {
		return uuid.Nil, err
	}
	return scan.ID, insertRows(ctx, tx, target, shared.Result)
}

func supersede(ctx context.Context, tx pgx.Tx, chain, address string) error {
	const facets = "org_id, source, rule, severity, standard, evidence, needs, chain"
	var batch pgx.Batch
	for _, sql := range []string{
		"update scans set digest = null where org_id = 0 and chain = $1 and address = $2 and digest is not null",
		"update contracts set superseded = true where org_id = 0 and chain = $1 and address = $2 and not superseded",
		`insert into finding_kinds (` + facets + `, superseded) select ` + facets + `, true from finding_kinds
			where org_id = 0 and chain = $1 and id in (select kind_id from findings where address = $2) on conflict do nothing`,
		`update findings set kind_id = later.id from finding_kinds earlier join finding_kinds later using (` + facets + `)
			where address = $2 and kind_id = earlier.id and org_id = 0 and chain = $1 and not earlier.superseded and later.superseded`,
	} {
		batch.Queue(sql, chain, address)
	}
	return tx.SendBatch(ctx, &batch).Close()
}

// AnalyseOnce returns the stored report for some chain source, or else calls analyse while other
// workers with the same source wait. A report of our own failure is not stored.
func (s *Store) AnalyseOnce(ctx context.Context, digest []byte, analyse func() (*report.Report, error)) (scanned *report.Report, reused bool, err error) {
	err = s.transact(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, "analysis", digest); err != nil {
			return err
		}
		scanned, err = value[*report.Report](ctx, tx, "select report from analyses where digest = $1", digest)
		if reused = err == nil; !errors.Is(err, ErrNotFound) {
			return err
		}
		if scanned, err = analyse(); err != nil || scanned.Error != nil && scanned.Error.Code == string(source.Internal) {
			return err
		}
		_, err = tx.Exec(ctx, "insert into analyses values ($1, $2)", digest, scanned)
		return err
	})
	return scanned, reused, err
}
