package chain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

const (
	blocksABatch         = 100
	parallelCalls        = 4
	defaultConfirmations = 64
	maxRemembered        = 500_000

	transferTopic       = "0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef"
	transferSingleTopic = "0xc3d58168c5ae7397731d063d5bbf3d657854427343f4c083240f7aacaa2d0f62"
	transferBatchTopic  = "0x4a39dc06d4c0dbc64b70af90fd698a233a518aa5d07e595d983b8c0526c8f7fb"
)

func (c *Client) confirmations() uint64 { return cmp.Or(c.config.Confirmations, defaultConfirmations) }

// settledHead returns the last block that discovery may read, and whether the chain calls it final.
func (c *Client) settledHead(ctx context.Context) (block uint64, final bool, err error) {
	if err := c.node.checkChain(ctx); err != nil {
		return 0, false, err
	}
	head, err := c.node.header(ctx, "finalized")
	if !isRefusal(err) {
		return uint64(head.Number), true, err
	}
	head, err = c.node.header(ctx, latest)
	return max(uint64(head.Number), c.confirmations()) - c.confirmations(), false, err
}

func (c *Client) discoverBlocks(ctx context.Context, at cursor, last uint64) (Batch, error) {
	head, final, err := c.settledHead(ctx)
	if err != nil {
		return Batch{}, err
	}
	if last = min(last, head); last <= at.position {
		return Batch{Cursor: at.String(), Done: true}, nil
	}
	if at.hash != "" {
		now, err := c.node.header(ctx, quantity(at.position))
		if err != nil {
			return Batch{}, err
		}
		if now.Hash != at.hash {
			c.forgetContracts()
			back := cursor{kind: blockCursor, position: at.position - min(at.position, c.confirmations())}
			note := fmt.Sprintf("Block %d was reorganised, so discovery went back to block %d.", at.position, back.position+1)
			return Batch{Cursor: back.String(), Notes: []string{note}}, nil
		}
	}
	next := cursor{kind: blockCursor, position: min(last, at.position+blocksABatch)}
	if !final {
		end, err := c.node.header(ctx, quantity(next.position))
		if err != nil {
			return Batch{}, err
		}
		next.hash = end.Hash
	}
	search := &blockSearch{Client: c, first: at.position + 1, last: next.position}
	search.untraced.Store(c.config.SkipTraces)
	tokens, err := search.run(ctx)
	if err != nil {
		return Batch{}, err
	}
	batch := Batch{Tokens: tokens, Cursor: next.String(), Done: next.position == last}
	if search.untraced.Load() {
		batch.Notes = []string{"Without traces, a token that a factory makes is missed if it emits no event at that time."}
	}
	return batch, nil
}

// sighting is an address that a block made, or heard from.
type sighting struct {
	address string
	block   uint64
	// created is true if the block is known to have made it; mayBeNew if it could have, unseen.
	created, mayBeNew, transfers bool
}

// blockSearch finds the tokens that a range of blocks made.
type blockSearch struct {
	*Client
	first, last uint64
	untraced    atomic.Bool
}

func (s *blockSearch) run(ctx context.Context) ([]Token, error) {
	blocks, err := inParallel(ctx, int(s.last-s.first+1), func(ctx context.Context, i int) ([]sighting, error) { //nolint:gosec // At most blocksABatch.
		return s.sightings(ctx, s.first+uint64(i)) //nolint:gosec // Not negative.
	})
	if err != nil {
		return nil, err
	}
	var seen []sighting
	index := map[string]int{}
	for _, next := range slices.Concat(blocks...) {
		next.address = strings.ToLower(next.address)
		if i, known := index[next.address]; known {
			seen[i].transfers = seen[i].transfers || next.transfers
		} else if _, invalid := ParseAddress(next.address); invalid == nil && (next.created || next.mayBeNew) {
			index[next.address], seen = len(seen), append(seen, next)
		}
	}
	tokens, err := inParallel(ctx, len(seen), func(ctx context.Context, i int) (Token, error) { return s.newToken(ctx, seen[i]) })
	return slices.DeleteFunc(tokens, func(token Token) bool { return token.Address == "" }), err
}

func inParallel[T any](ctx context.Context, count int, work func(context.Context, int) (T, error)) ([]T, error) {
	results := make([]T, count)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelCalls)
	for i := range count {
		group.Go(func() (err error) {
			results[i], err = work(ctx, i)
			return err
		})
	}
	return results, group.Wait()
}

// sightings lists a block's creations first, and then the emitters of its events.
func (s *blockSearch) sightings(ctx context.Context, block uint64) ([]sighting, error) {
	receipts, err := s.node.receipts(ctx, quantity(block))
	if err != nil || len(receipts) == 0 {
		return nil, err
	}
	var made []string
	traced := !s.untraced.Load()
	if traced {
		if made, err = s.node.creations(ctx, quantity(block)); isRefusal(err) {
			traced = false
			s.untraced.Store(true)
		} else if err != nil {
			return nil, err
		}
	}
	var created, heard []sighting
	for _, receipt := range receipts {
		if receipt == nil {
			return nil, errorf(Unavailable, "%s lacks a receipt of block %d", s.node.name, block)
		}
		// A failed creation has an address too, but no code, so newToken drops it.
		made = append(made, receipt.ContractAddress)
		for _, log := range receipt.Logs {
			transfers := len(log.Topics) >= 3 && slices.Contains([]string{transferTopic, transferSingleTopic, transferBatchTopic}, log.Topics[0])
			heard = append(heard, sighting{address: log.Address, block: block, mayBeNew: !traced, transfers: transfers})
		}
	}
	for _, address := range made {
		created = append(created, sighting{address: address, block: block, created: true})
	}
	return append(created, heard...), nil
}

// newToken returns the zero Token unless the sighting is of a token that these blocks made.
func (s *blockSearch) newToken(ctx context.Context, seen sighting) (Token, error) {
	if s.meet(seen) && !seen.created {
		return Token{}, nil
	}
	if isToken, err := s.runsToken(ctx, seen); !isToken || err != nil {
		return Token{}, err
	}
	if seen.created {
		return Token{seen.address, seen.block}, nil
	}
	block, isNew, err := s.creationBlock(ctx, seen)
	if !isNew || err != nil {
		return Token{}, err
	}
	return Token{seen.address, block}, nil
}

// meet reports whether a contract is already known to be older than the range, and remembers it.
func (s *blockSearch) meet(seen sighting) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if block, known := s.existedAt[seen.address]; known && block < s.first {
		return true
	}
	if len(s.existedAt) >= maxRemembered {
		clear(s.existedAt)
	}
	s.existedAt[seen.address] = seen.block
	return false
}

func (c *Client) forgetContracts() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	clear(c.existedAt)
}

func (s *blockSearch) runsToken(ctx context.Context, seen sighting) (bool, error) {
	address := seen.address
	for range maxProxyDepth + 1 {
		code, err := s.node.code(ctx, address, latest)
		if err != nil || !isContract(code) {
			return false, err
		}
		if seen.transfers || outlineOf(code).isToken() {
			return true, nil
		}
		if address, _, err = s.node.proxyTarget(ctx, address, code); address == "" || err != nil {
			return false, err
		}
	}
	return false, nil
}

// creationBlock dates a contract by the node's old state, or, if that is pruned, by an explorer.
// One that nobody can date counts as new.
func (s *blockSearch) creationBlock(ctx context.Context, seen sighting) (block uint64, isNew bool, err error) {
	block, err = s.firstBlockWithCode(ctx, seen)
	if !isRefusal(err) {
		return block, block >= s.first, err
	}
	for _, explorer := range s.explorers {
		if history, knows := explorer.(historian); knows {
			if block, err := history.creationBlock(ctx, seen.address); block > 0 || err != nil {
				return block, block >= s.first, err
			}
		}
	}
	return 0, true, nil
}

// firstBlockWithCode returns the block before the range for any contract that is older.
func (s *blockSearch) firstBlockWithCode(ctx context.Context, seen sighting) (uint64, error) {
	low, high := s.first-1, seen.block
	for probe := low; low < high; probe = (low + high) / 2 {
		code, err := s.node.code(ctx, seen.address, quantity(probe))
		if err != nil {
			return 0, err
		}
		if len(code) > 0 {
			high = probe
		} else {
			low = probe + 1
		}
	}
	return low, nil
}
