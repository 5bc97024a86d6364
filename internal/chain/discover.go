package chain

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"
)

// Batch is one step of discovery. Store its tokens and its cursor in one transaction.
type Batch struct {
	Tokens []Token
	// Cursor is where the next call goes on.
	Cursor string
	// Done is true once discovery has caught up.
	Done bool
	// Notes say what the batch may have missed.
	Notes []string
}

// Token is a contract that looks like an ERC-20, 721 or 1155 token, verified or not. An address
// comes twice only after a reorganisation, or where its Block is not known.
type Token struct {
	Address string
	// Block is where it was deployed, or 0 if that is not known.
	Block uint64
}

const (
	blockCursor   = "block"
	matchCursor   = "match"
	matchesABatch = 50
)

// cursor is the last position that is done, with its hash if that block was not final.
type cursor struct {
	kind     string
	position uint64
	hash     string
}

func (c cursor) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%s:%d:%s", c.kind, c.position, c.hash), ":")
}

// CursorAt returns the cursor from which a backfill starts at a position: a block, or, on a chain
// with no node, a Sourcify match id.
func (c *Client) CursorAt(position uint64) string {
	return cursor{kind: c.cursorKind(), position: max(position, 1) - 1}.String()
}

func (c *Client) cursorKind() string {
	if c.node != nil {
		return blockCursor
	}
	return matchCursor
}

// Discover returns the next tokens after a cursor, from at most 100 blocks or 50 verifications.
// Call it with each batch's cursor until one is Done. The empty cursor starts at Config.Start. If
// last is not 0, discovery is done at that position. After an error, use the same cursor again.
func (c *Client) Discover(ctx context.Context, after string, last uint64) (Batch, error) {
	if c.node == nil && c.sourcify == nil {
		return Batch{}, errorf(BadTarget, "%s has neither a node nor Sourcify to discover tokens from", c.Name())
	}
	if after == "" && c.config.Start > 0 {
		after = c.CursorAt(c.config.Start)
	}
	kind, rest, _ := strings.Cut(after, ":")
	if kind != c.cursorKind() {
		batch, err := c.present(ctx)
		if after != "" {
			batch.Notes = []string{"A node was added or removed, so discovery starts anew from the present. Backfill what lies after " + after + "."}
		}
		return batch, err
	}
	digits, hash, _ := strings.Cut(rest, ":")
	position, err := strconv.ParseUint(digits, 10, 63)
	if err != nil {
		return Batch{}, errorf(BadTarget, "%.80q is not a cursor", after)
	}
	from, last := cursor{kind, position, hash}, cmp.Or(last, ^uint64(0))
	if c.node != nil {
		return c.discoverBlocks(ctx, from, last)
	}
	return c.discoverVerified(ctx, from, last)
}

// present returns an empty batch whose cursor is now.
func (c *Client) present(ctx context.Context) (Batch, error) {
	now := cursor{kind: c.cursorKind()}
	var err error
	if c.node != nil {
		now.position, _, err = c.settledHead(ctx)
	} else {
		var newest []sourcifyContract
		if newest, err = c.sourcify.verified(ctx, url.Values{"sort": {"desc"}, "limit": {"1"}}); len(newest) > 0 {
			now.position, err = matchID(newest[0])
		}
	}
	return Batch{Cursor: now.String(), Done: true}, err
}

func matchID(match sourcifyContract) (uint64, error) {
	id, err := strconv.ParseUint(match.MatchID, 10, 63)
	if err != nil {
		return 0, errorf(Unavailable, "Sourcify sent the match id %.40q", match.MatchID)
	}
	return id, nil
}

func (c *Client) discoverVerified(ctx context.Context, at cursor, last uint64) (Batch, error) {
	query := url.Values{"sort": {"asc"}, "limit": {strconv.Itoa(matchesABatch)}}
	if at.position > 0 {
		query.Set("afterMatchId", strconv.FormatUint(at.position, 10))
	}
	page, err := c.sourcify.verified(ctx, query)
	if err != nil {
		return Batch{}, err
	}
	batch := Batch{Done: len(page) == 0}
	for _, match := range page {
		id, err := matchID(match)
		if err != nil || id <= at.position {
			return Batch{}, cmp.Or(err, errorf(Unavailable, "Sourcify listed its matches out of order"))
		}
		if batch.Done = id > last; batch.Done {
			break
		}
		at.position = id
		address, err := ParseAddress(match.Address)
		if err != nil {
			continue
		}
		found, err := c.resolve(ctx, address)
		switch code := CodeOf(err); {
		case err != nil && code != Unverified && code != NoContract:
			return Batch{}, err
		// An implementation whose code is not to be had yet may be a token's.
		case code != NoContract && (len(found.code) == 0 || outlineOf(found.code).isToken()):
			batch.Tokens = append(batch.Tokens, Token{Address: address})
		}
	}
	batch.Cursor = at.String()
	return batch, nil
}
