package store

import (
	"context"
	"errors"

	"github.com/google/uuid"
)

// Replies is one organisation's cache of the model's replies.
type Replies struct {
	Store *Store
	Org   OrgID
	// Scan, if set, is the one with which new replies are deleted.
	Scan *uuid.UUID
}

// Get returns the reply that the organisation has had to a prompt.
func (r Replies) Get(ctx context.Context, key string) ([]byte, bool, error) {
	reply, err := value[[]byte](ctx, r.Store.Pool, "select reply from model_replies where org_id = $1 and key = $2", r.Org, key)
	if errors.Is(err, ErrNotFound) {
		return nil, false, nil
	}
	return reply, err == nil, err
}

// Put stores a reply.
func (r Replies) Put(ctx context.Context, key string, reply []byte) error {
	_, err := r.Store.Pool.Exec(ctx, "insert into model_replies values ($1, $2, $3, $4) on conflict (org_id, key) do update set reply = $3",
		r.Org, key, reply, r.Scan)
	return err
}
