-- Who was erased, as salted digests, so that restoring an earlier backup does not bring them back.
CREATE TABLE erased (
    salt TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (salt, digest)
) WITHOUT ROWID;
