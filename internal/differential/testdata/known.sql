-- Each line is a case for the dialects named above it, with " ;; " between its statements. It must be answered as the
-- server answers it, unless it ends in "  => unchecked". The rows of item and line are random, so a case brings its own.

== mysql mariadb
-- AUTO_INCREMENT
CREATE TABLE made (k INT AUTO_INCREMENT PRIMARY KEY, v VARCHAR(3) NOT NULL) ;; INSERT INTO made (v) VALUES (NULL) ;; INSERT INTO made (v) VALUES ('a'), ('long'), ('b') ;; INSERT INTO made (v) VALUES ('c')
CREATE TABLE made (k INT AUTO_INCREMENT PRIMARY KEY, v INT UNIQUE) ;; INSERT INTO made (v) VALUES (1) ;; INSERT IGNORE INTO made (v) VALUES (1), (2) ;; INSERT INTO made VALUES (50, 1) ;; INSERT INTO made (v) VALUES (3)
CREATE TABLE made (k INT AUTO_INCREMENT PRIMARY KEY, v INT) ;; INSERT INTO made (v) SELECT id FROM item WHERE id < 5 ORDER BY id ;; INSERT INTO made VALUES (NULL, 5), (20, 6), (0, 7) ;; UPDATE made SET k = 30 WHERE v = 7 ;; INSERT INTO made (v) VALUES (8)
-- Counts of rows
CREATE TABLE made (k INT PRIMARY KEY) ;; REPLACE INTO made VALUES (1), (1) ;; CREATE TRIGGER watch AFTER DELETE ON made FOR EACH ROW SET @gone = 1 ;; REPLACE INTO made VALUES (1)
CREATE TABLE made (k INT PRIMARY KEY, v INT) ;; CREATE TRIGGER watch BEFORE UPDATE ON made FOR EACH ROW SET NEW.v = 2 ;; INSERT INTO made VALUES (1, 1), (1, 1) ON DUPLICATE KEY UPDATE k = k
-- Programs
CREATE TABLE made (k INT) ;; CREATE PROCEDURE act() BEGIN DECLARE total INT; DECLARE CONTINUE HANDLER FOR SQLEXCEPTION BEGIN END; SELECT id INTO total FROM item ORDER BY id; INSERT INTO made VALUES (total); END ;; CALL act()
CREATE TABLE made (k INT) ;; CREATE PROCEDURE act() BEGIN CASE 1 WHEN 2 THEN DELETE FROM made; END CASE; END ;; CALL act()
-- Headings
SELECT CONCAT(REPEAT('éééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé', 0))
-- Definitions
CREATE TABLE made (k INT CHECK (k > 0)) ;; ALTER TABLE made MODIFY k BIGINT ;; INSERT INTO made VALUES (0)
CREATE TABLE made (k INT, v VARCHAR(2) DEFAULT 'later')
CREATE TABLE made (k INT, v VARCHAR(2) DEFAULT 'a    ')
CREATE TABLE made (k INT NOT NULL DEFAULT NULL)
CREATE TABLE made (k INT DEFAULT 1.5, v VARCHAR(2)) ;; ALTER TABLE made ALTER COLUMN v SET DEFAULT 'later'
-- The digits of quotients and of integers
SELECT SUM(1 / n) AS a, AVG(1 / n) AS b, SUM(DISTINCT 1 / n) AS c, SUM(1 / n) * 1000 AS d FROM (SELECT 3 AS n UNION ALL SELECT 3 UNION ALL SELECT 3) t
SELECT 1 / 3 = 0.3333, 1 / 3 * 3 = 1, 1 / 3 BETWEEN 0 AND 0.3333, 1 / 3 IN (0.3333, 5), CASE 1 / 3 WHEN 0.3333 THEN 1 END, 1 / 3 = 0.3333e0, IF(1 / 3 - 0.3333, 1, 0)
SELECT IF(id, id / 3, 0) * 3, LEAST(id / 3, 5) * 3, NULLIF(id / 3, 0) * 3, CONCAT(IF(id > 1, id / 3, 0)), CONCAT(COALESCE(id / 3, 0.123456)) FROM item
SELECT MIN(id / 3) * 3 AS v FROM item
SELECT FLOOR(COALESCE(INSTR(name, name), price)), FLOOR(COALESCE(n + n, price)), FLOOR(COALESCE(n * n, price)), CEIL(COALESCE(2, price)), FLOOR(price * n) FROM item
SELECT FLOOR(CAST(1 AS DECIMAL(18, 1))), FLOOR(CAST(1 AS DECIMAL(19, 1))), FLOOR(CAST(1 AS DECIMAL(18, 0)))
SELECT GREATEST(YEAR(day) - 1, n), GREATEST(YEAR(day), n), COALESCE(YEAR(day) DIV 2, n), COALESCE(ABS(YEAR(day)), n) FROM item
SELECT ROUND(CEIL(0.50 - CAST(7 AS SIGNED)), 1), FLOOR(0.5 + CAST('42' AS SIGNED)), FLOOR(0.5 + CAST(1e3 AS SIGNED))
SELECT - -7 AS v, - -1.5 AS w
SELECT -(2 - 9)  => unchecked
-- Errors that the server may not reach
INSERT INTO item (id) VALUES (20) ;; UPDATE item SET n = DATEDIFF(GREATEST(day, CAST('' AS DATE)), at) WHERE id = 20  => unchecked
INSERT INTO item (id) VALUES (20) ;; UPDATE item SET ok = ok = 'false' WHERE id = 20  => unchecked

== mysql
INSERT INTO item (id, name) VALUES (20, 'o'), (21, 'ø') ;; SELECT COUNT(*) FROM (SELECT CONCAT(name, JSON_QUOTE(name)) AS v FROM item WHERE id > 19) t GROUP BY v
UPDATE item SET ok = at = '2026-02-10T19:00:00.000Z' WHERE id = 20  => unchecked
INSERT INTO item (id, name, n) VALUES (20, 'bo', 1) ;; UPDATE item SET ok = name = n WHERE id = 20  => unchecked

== mariadb
SELECT MAX(CAST('2026-02-30' AS DATE)) FROM item  => unchecked
-- A rounded float is shown with its places.
SELECT CONCAT(COALESCE(ROUND(3e0, 2), 1.234)), CONCAT(FLOOR(1e16)), CONCAT(ROUND(3e0) / 2), CONCAT(ROUND(1e16, 2) + 1)
UPDATE item SET name = ROUND(3e0, 2)
SELECT ROUND(4e0) / 3  => unchecked

== postgresql mysql mariadb
CREATE TABLE made (k INT DEFAULT 'x')
CREATE TABLE made (k INT NOT)  => unchecked
SELECT CAST(1 AS DECIMAL(1.5, 1))  => unchecked

== postgresql
CREATE TABLE made (k INT, v VARCHAR(2) DEFAULT 'later') ;; INSERT INTO made (k) VALUES (1)
DO $$ BEGIN CASE 1 WHEN 2 THEN NULL; END CASE; END $$
-- What the planner folds, and the order in which it tests
SELECT CAST(NULL AS INT) * (id / 0) AS v FROM item  => unchecked
SELECT id / 0 > 1 AND FALSE AS v FROM item  => unchecked
SELECT CASE WHEN id = 0 THEN MAKE_DATE(2026, 2, 30) END AS v FROM item  => unchecked
SELECT id / 0 = ANY (CAST('{}' AS INT[])) AS v FROM item
SELECT id FROM item WHERE 10 / (id - 1) > 1 AND id <> 1
SELECT id FROM item WHERE 10 / (id - 1) = 2 AND id + 0 + 0 > 1
SELECT POWER(CAST(1770750000 AS DOUBLE PRECISION), 2)  => unchecked

== mysql mariadb
-- What a handler sees and takes
CREATE TABLE made (k INT) ;; CREATE PROCEDURE act() BEGIN DECLARE total INT DEFAULT 1; DECLARE CONTINUE HANDLER FOR SQLEXCEPTION BEGIN END; SET total = 2147483648; INSERT INTO made VALUES (total); END ;; CALL act()
CREATE TABLE made (k INT) ;; CREATE PROCEDURE act() BEGIN DECLARE total INT; DECLARE EXIT HANDLER FOR NOT FOUND RESIGNAL; SELECT k INTO total FROM made; INSERT INTO made VALUES (1); END ;; CALL act()
CREATE PROCEDURE act() BEGIN DECLARE amount DECIMAL(6, 2); DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN END; SET amount = '1,5'; END ;; CALL act()  => unchecked
-- Digits that are not shown, and floats
CREATE TABLE made (k INT, v VARCHAR(20)) ;; INSERT INTO made VALUES (1, 1 / 3), (2, NULL), (3, NULL) ;; UPDATE made SET v = GREATEST(k, 0.50) WHERE k = 2 ;; UPDATE made SET v = COALESCE(k, 0.50) WHERE k = 3
SELECT SIGN(1.05 / COALESCE(1770750000, 0.50)) AS a, MIN(IF(id, id, price)) AS b FROM item
SELECT id, CASE WHEN id = 0 THEN price ELSE GREATEST(price, ROUND(price)) END AS v FROM item ORDER BY id
SELECT ROUND(1e20 / 99999.99, 2) AS b, CAST(1.23456e-15 AS CHAR) AS c, CAST(1.234567e-15 AS CHAR) AS d, FLOOR(0e0) * -7 AS e
SELECT (id), ((i.n)), (1), (id + 1), +id, ('a') FROM item i
-- A key that is both taken and referred to
CREATE TABLE made (k INT PRIMARY KEY, v INT, FOREIGN KEY (v) REFERENCES made (k)) ;; INSERT INTO made VALUES (1, NULL), (2, NULL), (3, 2) ;; UPDATE made SET k = 1 WHERE k = 2

== mysql
SELECT CAST(CAST(19.99 AS DOUBLE) AS SIGNED) AS v  => unchecked
SELECT MD5(REGEXP_SUBSTR('Ada', '^a')) AS v  => unchecked
SELECT POSITION(LOWER(name) IN JSON_QUOTE(name)) AS v FROM (SELECT 'Ada' AS name) t
SELECT CONCAT(JSON_VALUE(doc, '$.a'), JSON_UNQUOTE(doc)) LIKE 'a%' AS v FROM item WHERE id = 0  => unchecked
UPDATE item SET n = IFNULL(name, n) + 0  => unchecked
UPDATE item SET n = CASE WHEN id > 0 THEN 1 ELSE CAST('abc' AS SIGNED) END  => unchecked

== mariadb
SELECT DATE_FORMAT(DATE '2026-01-31', '%Y%m%d') + 0 AS v
SELECT DATE_FORMAT(DATE '2026-01-31', '%d.%m') + 0 AS v  => unchecked
UPDATE item SET ok = day = '2026-02-30'  => unchecked
SELECT id FROM item WHERE name < CONCAT(name, CAST('' AS DATE))  => unchecked
CREATE FUNCTION calc(n INT) RETURNS VARCHAR(30) DETERMINISTIC RETURN JSON_ARRAY(n) ;; SELECT calc(1) AS v  => unchecked
CREATE FUNCTION calc(name VARCHAR(9)) RETURNS INT DETERMINISTIC RETURN CONCAT(name, JSON_UNQUOTE('"x"')) >= 'a' ;; SELECT calc('Dean') AS v

== postgresql
-- Errors that hang on the plan
UPDATE item SET name = TO_CHAR(TIMESTAMP '2026-01-31 23:59:59', 'YYYY-MM-DD"T"HH24:MI:SS.MS') WHERE id = 0  => unchecked
SELECT (id + CAST(NULL AS INT)) - 1 / (id - id) AS v FROM item  => unchecked
SELECT id FROM item WHERE id / (id - id) = CAST(NULL AS INT)  => unchecked
CREATE TABLE made (k INT, v TEXT) ;; INSERT INTO made VALUES (0, 'x') ;; SELECT k FROM line JOIN made ON k = item_id WHERE pos = 9 AND CAST(v AS INT) = k  => unchecked
SELECT id FROM item WHERE id NOT IN (id % (id - id), NULL)  => unchecked
SELECT pos, t.v FROM line LEFT JOIN (SELECT id, COALESCE(1 / (id - 12), 0) AS v FROM item) t ON t.id = item_id  => unchecked
-- PL/pgSQL's conditions
CREATE FUNCTION calc(ok BOOLEAN) RETURNS INT LANGUAGE plpgsql AS $$ BEGIN IF CASE WHEN ok THEN ok END THEN RETURN 1; END IF; END $$  => unchecked
DO $$ BEGIN IF CASE WHEN TRUE THEN TRUE END THEN NULL; END IF; END $$
CREATE FUNCTION calc(ok BOOLEAN) RETURNS INT LANGUAGE plpgsql AS $$ BEGIN IF (CASE WHEN ok THEN ok END) THEN RETURN 1; END IF; END $$ ;; SELECT calc(TRUE) AS v

== mysql mariadb
CREATE TABLE made (v VARCHAR(9)) ;; INSERT INTO made VALUES (0.00) ;; INSERT INTO made VALUES (1.5 + CAST(-1.5 AS DECIMAL(12, 3)))  => unchecked
CREATE TABLE made AS SELECT id AS k, CASE WHEN id THEN 100 ELSE price END AS v FROM item

== mysql
SELECT JSON_VALUE('{"a": "true"}', '$.a') > TO_BASE64(name) AS v FROM (SELECT 'de la Cruz' AS name) t
SELECT IF(id = 0, price, COALESCE(price / 0, price)) AS v FROM item  => unchecked
SELECT IFNULL(JSON_VALUE(doc, '$.a'), DATE '2026-01-31') AS v FROM item  => unchecked
DELETE FROM line WHERE item_id IN (SELECT id FROM item WHERE 1 DIV (id - 12) = 0)  => unchecked

== mariadb
SELECT IF(id, 2026, 0.50) / 19.99 * 1000000 AS v FROM item
SELECT CAST(2.5 AS CHAR) + 0 AS v  => unchecked
SELECT FLOOR(1e20) AS v  => unchecked
SELECT ROUND(CAST('42' AS SIGNED), 1) AS v  => unchecked

== mysql mariadb
CREATE TABLE made (k INT AUTO_INCREMENT PRIMARY KEY, v INT UNIQUE) ;; INSERT INTO made VALUES (7, 1) ;; UPDATE made SET v = LAST_INSERT_ID(v + 4) ;; UPDATE made SET k = LAST_INSERT_ID()
CREATE TABLE made (k INT PRIMARY KEY, v INT, FOREIGN KEY (v) REFERENCES made (k) ON DELETE CASCADE) ;; SET FOREIGN_KEY_CHECKS = 0 ;; INSERT INTO made VALUES (1, 9), (2, 1) ;; DELETE FROM made WHERE k = 1 ;; SET FOREIGN_KEY_CHECKS = 1 ;; INSERT INTO made VALUES (3, 9)

== postgresql
CREATE TABLE made (k INT) ;; ANALYZE made ;; DO $$ BEGIN LOCK TABLE made IN EXCLUSIVE MODE; END $$ ;; ANALYZE nope
UPDATE item SET name = INTERVAL '1-2 3 -04:05:06' WHERE id = 0  => unchecked
CREATE TABLE made (k INT) ;; INSERT INTO made VALUES (0) ;; DELETE FROM line USING made WHERE k = item_id AND pos = 9 AND k = ANY (ARRAY[1, 1 / k])  => unchecked
CREATE FUNCTION calc(day DATE) RETURNS DATE LANGUAGE plpgsql AS $$ BEGIN RETURN COALESCE(day, CAST('31 February 2026' AS DATE)); END $$ ;; SELECT calc(DATE '2026-01-31') AS v

== mysql mariadb
SELECT IF(id = 0, price, 0 / id) AS v FROM item
CREATE TABLE made (k INT PRIMARY KEY, v VARCHAR(9) UNIQUE) ;; INSERT INTO made VALUES (7, 'nn'), (3, 'n') ;; UPDATE made SET v = CONCAT(v, 'n') WHERE k > 0
CREATE TABLE made (v VARCHAR(20)) ;; INSERT INTO made VALUES (CAST('abcdef' AS CHAR(3))), (CAST('éééé' AS CHAR(3))) ;; INSERT INTO made VALUES (CAST(12345 AS CHAR(3)))

== mysql
SELECT ELT(1, JSON_VALUE(doc, '$.a'), JSON_QUOTE(name)) AS v FROM item  => unchecked
SELECT REPLACE(JSON_QUOTE(name), name, name) AS v FROM item

== mariadb
UPDATE item SET day = GREATEST(day, LAST_DAY(CAST('2026-02-30' AS DATE)))  => unchecked

== postgresql mysql mariadb
CREATE TABLE trail (k INT PRIMARY KEY) ;; INSERT INTO trail VALUES (1) ;; ALTER TABLE trail RENAME TO made ;; INSERT INTO made VALUES (2) ;; INSERT INTO made VALUES (1) ;; CREATE TABLE trail (v INT)

== postgresql
SELECT CAST(CAST('NaN' AS NUMERIC) AS INTEGER) AS v

== mysql
SELECT IF(id = 0, price, GREATEST(price / 3, price)) AS v FROM item  => unchecked
UPDATE item SET n = 1 WHERE 0.3 BETWEEN 1.5 AND CAST(id * 1000 AS DECIMAL(2, 1))

== mariadb
UPDATE item SET n = 1 WHERE n IN (CAST('abc' AS SIGNED), -7, 7)  => unchecked
UPDATE item SET n = 1 WHERE IF(ok = NULL AND at > 'Invalid date', 1, 0)  => unchecked
UPDATE item SET n = 1 WHERE name = n AND name = 'plain'  => unchecked
SELECT MAX(COALESCE(CAST('2026-02-30' AS DATE), DATE '2026-01-31')) AS v FROM item  => unchecked
UPDATE item SET name = REPLACE(kind, NULLIF(kind, kind), CAST(CAST('' AS DOUBLE) AS CHAR))  => unchecked

== mysql mariadb
SELECT '332E3530' + 0 AS v  => unchecked

== postgresql
CREATE TABLE made (k INT) ;; ALTER TABLE made ADD COLUMN w INT DEFAULT 2147483648 ;; ALTER TABLE made ADD COLUMN v VARCHAR(2) DEFAULT 'later'
SELECT MIN(n) AS a, MAX(n) AS b FROM (VALUES (1.0), (1.00)) t (n)
SELECT id FROM item WHERE id % (id - id) NOT IN (id, NULL)  => unchecked
SELECT id, pos FROM item RIGHT JOIN line ON item_id = id AND 1 / (id - 12) = 0  => unchecked
SELECT '-' > '한' COLLATE "default" AS a, CAST(5100000000 AS REAL)::text AS b, CAST(0.1 AS REAL)::text AS c, CAST(0 AS REAL)::text AS d
SELECT id FROM item WHERE 1 / (id - 12) IN (SELECT qty FROM line WHERE pos = 9)  => unchecked

== mysql
SELECT ELT(4294967297, 'a') AS v  => unchecked
DELETE line FROM line JOIN item ON id = item_id WHERE 1 / (id - id) = price  => unchecked

== mysql mariadb
SELECT IFNULL(id, - LEAST(-7, 0)) AS v FROM item  => unchecked
CREATE TABLE made (v VARCHAR(30)) ;; INSERT INTO made VALUES (POWER(0.00001e0, 2)), (1e-16), (1.2345678901234567e-7), (1e20)
SELECT id, CONCAT_WS('-', CAST(JSON_VALUE(doc, '$.list[1]') AS CHAR), name) AS v FROM item ORDER BY v ASC, id
SELECT CAST('a' COLLATE utf8mb4_bin AS CHAR) = 'A' AS v, CAST(JSON_UNQUOTE('"a"') AS CHAR) = JSON_UNQUOTE('"A"') AS w
UPDATE item SET ok = id BETWEEN 100000 AND 1 / (id - id)
UPDATE item SET ok = 1 WHERE id BETWEEN 100000 AND 1 / (id - id)

== mysql
CREATE TABLE made AS SELECT id AS k, day = '2026-02-10T19:00:00.000Z' AS v FROM item  => unchecked

== postgresql mysql mariadb
CREATE TABLE made (k INT, v VARCHAR(3) UNIQUE) ;; INSERT INTO made VALUES (1, 'a') ;; ALTER TABLE made DROP COLUMN v ;; ALTER TABLE made ADD COLUMN v INT DEFAULT 1 ;; INSERT INTO made (k) VALUES (2)

== postgresql
CREATE TABLE made (k INT PRIMARY KEY) ;; CREATE PROCEDURE act() LANGUAGE plpgsql AS $$ BEGIN FOR i IN 1..2 LOOP INSERT INTO made VALUES (3); END LOOP; EXCEPTION WHEN raise_exception THEN NULL; END $$ ;; CALL act()

== mysql
UPDATE item SET price = REGEXP_REPLACE(name, '[0-9]+', '_') + 0  => unchecked
UPDATE item SET price = IF(id > 0, GREATEST(name, 'x'), '') + 0  => unchecked
SELECT id, DAYNAME(at) + 0 AS v FROM item  => unchecked
UPDATE item SET big = CAST(REGEXP_REPLACE(CONCAT(id, 'x'), '[^0-9]', '') AS DECIMAL(9, 0))

== mariadb
INSERT INTO line (item_id, pos, qty) SELECT id, 9, CAST(name AS DECIMAL(5, 1)) FROM item  => unchecked
CREATE TABLE made (k INT, v VARCHAR(9)) ;; INSERT INTO made VALUES (1, '12') ;; INSERT INTO made (k) SELECT v + 0 FROM made
SELECT 0 BETWEEN -1 AND -7.25 / 9007199254740993 AS v  => unchecked
INSERT INTO line (item_id, pos, qty) SELECT id, 9, n FROM item WHERE name = n AND id <=> 99

== postgresql
UPDATE item SET n = CASE WHEN ok = NULL THEN price ELSE 1.25 END / 0 WHERE id = 20  => unchecked
UPDATE item SET ratio = CAST(COALESCE(EXTRACT(EPOCH FROM TIMESTAMP '2026-01-31'), price) AS DECIMAL(8, 1)) WHERE id = 21  => unchecked
INSERT INTO item (id, n) VALUES (1, 5) ON CONFLICT (id) DO UPDATE SET n = COALESCE(1 + 1, excluded.n) * 2
SELECT id, (name || tags @> ARRAY['a']) AS v FROM item ORDER BY id
INSERT INTO item (id, code, n, price) VALUES (29, '007', 0, 2.50) ;; SELECT id FROM item WHERE id = 29 AND price BETWEEN (price + (price * (price / n))) AND CAST(CEIL(FLOOR(price)) AS DECIMAL(8, 1))

== mysql
UPDATE item SET price = (- CAST('2.5' AS SIGNED)) WHERE id = 20  => unchecked
UPDATE item SET name = SPACE('2x') WHERE id = 20  => unchecked

== mariadb
UPDATE item SET price = ROUND(price, CAST('2.5' AS SIGNED)) WHERE id = 20  => unchecked
UPDATE item SET n = name REGEXP '(' WHERE id = 20  => unchecked

== postgresql
SELECT 2 | 3 & 4 AS a, 1 << 2 & 4 AS b
SELECT string_to_array('a,b', ',')[1] AS v
SELECT ARRAY[1, 2][1] AS v
SELECT CHAR(20) 'x' || 'y' AS v
SELECT TRIM(FROM ' x ') AS v
SELECT SUBSTR('hello' FROM 2) AS v
SELECT NOW(1) AS v
SELECT 5 << 2::int8 AS v
SELECT 123 COLLATE "C" AS v
SELECT 'a' COLLATE C AS v  => unchecked
SELECT '\xDE'::bytea || '\xAD'::bytea AS v  => unchecked
SELECT '\x De Ad'::bytea AS v
SELECT '-0'::float8 AS v  => unchecked
SELECT ARRAY[1]::double[] AS v  => unchecked
SELECT id, (name = name) IN ('ada', 'Bo', name) AS v FROM item ORDER BY id
SELECT id FROM item UNION ALL SELECT pos FROM line ORDER BY id + 1
CREATE TABLE made (k INT) ;; INSERT INTO made VALUES (1) ;; ALTER TABLE made ADD CONSTRAINT big CHECK (k > 5) NOT VALID ;; INSERT INTO made VALUES (2) ;; ALTER TABLE made VALIDATE CONSTRAINT big
CREATE TABLE made (k INT) ;; INSERT INTO made VALUES (99) ;; ALTER TABLE made ADD FOREIGN KEY (k) REFERENCES item NOT VALID ;; INSERT INTO made VALUES (98)
CREATE TABLE made (k SERIAL, v INT) ;; INSERT INTO made (v) VALUES (1) ;; DROP TABLE made ;; CREATE TABLE made (k SERIAL, v INT) ;; INSERT INTO made (v) VALUES (2)
CREATE TABLE made (k INT GENERATED ALWAYS AS IDENTITY (MINVALUE 100), v INT) ;; INSERT INTO made (v) VALUES (1)
CREATE TABLE made (k INT GENERATED ALWAYS AS IDENTITY (INCREMENT -2), v INT) ;; INSERT INTO made (v) VALUES (1), (2)
CREATE TABLE made (k INT GENERATED ALWAYS AS IDENTITY (MAXVALUE 2), v INT) ;; INSERT INTO made (v) VALUES (1), (2), (3)  => unchecked
CREATE TABLE made (k INT PRIMARY KEY, v SMALLINT REFERENCES made) ;; INSERT INTO made VALUES (70000, NULL) ;; DELETE FROM made
CREATE TABLE made (k INT, v INT CHECK (v = 'a'))
CREATE TABLE made (k INT, v INT DEFAULT (k))
CREATE TABLE made (k INT, v INT AS (k + 1))
CREATE TABLE made (k TEXT, v TEXT GENERATED ALWAYS AS (CONCAT(k, 'a')) STORED)  => unchecked
CREATE TABLE made (k INT) ;; CREATE FUNCTION calc() RETURNS INT LANGUAGE sql BEGIN ATOMIC SELECT 1;END ;; SELECT calc() AS v

== postgresql mysql mariadb
WITH c AS (SELECT 1 AS a), c AS (SELECT 2 AS a) SELECT * FROM c
CREATE TABLE made (k INT, k INT)
CREATE TABLE made (k INT, CHECK (v > 0))
CREATE TABLE made (k INT, v VARCHAR(20), FOREIGN KEY (v) REFERENCES item (name))  => unchecked
CREATE TABLE made (k INT) ;; CREATE VIEW made AS SELECT 1 AS a
CREATE TABLE made (k INT) ;; CREATE VIEW seen (a, b) AS SELECT 1
CREATE TABLE made (k INT) ;; CREATE INDEX by_k ON made (k) ;; CREATE INDEX by_k ON made (k)  => unchecked
CREATE TABLE made (k INT PRIMARY KEY, v INT) ;; INSERT INTO made VALUES (1, 2), (2, 1) ;; ALTER TABLE made ADD FOREIGN KEY (v) REFERENCES made (k)

== mysql mariadb
SELECT DATE_ADD(DATE '2026-01-31', INTERVAL NULL DAY) AS v
SELECT INTERVAL(1, 0, 2) + 1 AS v  => unchecked
SELECT item.* AS v FROM item
SELECT 1 AS a, (SELECT a) AS b  => unchecked
SELECT (SELECT 1, 2) = (1, 2) AS v  => unchecked
SELECT a.id, pos FROM item a LEFT JOIN item b JOIN line ON item_id = b.id ON a.id = b.id
SELECT * FROM (SELECT 1 AS a, 2 AS b) x JOIN (SELECT 1 AS a, 2 AS b) y USING (b, a)
SELECT id FROM item ORDER BY id LIMIT 10, 18446744073709551615
SELECT FIND_IN_SET(BINARY 'a', 'A,B') AS b, 'A' LIKE BINARY 'a' AS c
SELECT 'a' COLLATE utf8mb3_bin AS v  => unchecked
SELECT 9223372036854775808 + 9223372036854775808 AS v  => unchecked
SELECT LENGTH(SPACE('1.9')) AS v
SELECT CAST(1 AS DECIMAL(2, 3)) AS v
SELECT DATE('0000-01-01') AS v  => unchecked
SELECT GROUP_CONCAT(name) OVER () AS v FROM item
INSERT INTO line (item_id, pos, qty) SELECT item_id, pos, qty FROM line l ON DUPLICATE KEY UPDATE qty = qty + 1
INSERT IGNORE INTO line (item_id, pos) VALUES (99, 1)  => unchecked
CREATE TABLE made (k INT, v FLOAT(6, 2), w DOUBLE(6, 2)) ;; INSERT INTO made VALUES (1, 0.615, 19.999), (2, 0.61, -3) ;; INSERT INTO made VALUES (3, 10000, 1) ;; SELECT k, CONCAT(v, ' ', w) AS c FROM made WHERE v = 0.61
CREATE TABLE made (k INT(4) ZEROFILL) ;; INSERT INTO made VALUES (1) ;; SELECT CONCAT('A', k) AS v FROM made  => unchecked
CREATE TABLE made (k INT, v ENUM('b', 'a')) ;; INSERT INTO made VALUES (1, 'a'), (2, 'b') ;; SELECT k, CONCAT(v + 0) AS n FROM made
CREATE TABLE made (k INT, v ENUM('a') COLLATE utf8mb4_bin) ;; INSERT INTO made VALUES (1, 'A')
CREATE TABLE made (v VARCHAR(5) COLLATE utf8mb4_unicode_ci) ;; SELECT v FROM made JOIN item ON v = name  => unchecked
CREATE TABLE made (k INT, v INT DEFAULT (w), w INT DEFAULT 7) ;; INSERT INTO made (k) VALUES (1)
CREATE TABLE made (k INT AUTO_INCREMENT PRIMARY KEY, v INT UNIQUE) ENGINE = MyISAM ;; INSERT INTO made (v) SELECT id FROM item WHERE id < 6 ORDER BY id ;; INSERT IGNORE INTO made (v) VALUES (1), (50)
CREATE TABLE made (k INT PRIMARY KEY) ENGINE = MyISAM ;; INSERT INTO made VALUES (1), (1)  => unchecked
CREATE TABLE made (k TEXT PRIMARY KEY)
CREATE TABLE made (k VARCHAR(800) PRIMARY KEY)
CREATE TABLE made (k VARCHAR(20000))
CREATE TABLE made (k VARCHAR(9000), v VARCHAR(9000))
CREATE TABLE made (k INT, KEY (k(2)))
CREATE TABLE made (k INT AUTO_INCREMENT, v INT)
CREATE TABLE made (k INT AUTO_INCREMENT, v INT, KEY (k))
CREATE TABLE made (k INT UNSIGNED DEFAULT -1)
CREATE TABLE made (k TEXT DEFAULT 'a')
CREATE TABLE made (k DATETIME(6) DEFAULT CURRENT_TIMESTAMP)
CREATE TABLE made (k BIGINT, FOREIGN KEY (k) REFERENCES item (id))  => unchecked

== mysql
WITH RECURSIVE c (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < 1000) SELECT COUNT(*) AS n FROM c
WITH RECURSIVE c (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < 1001) SELECT COUNT(*) AS n FROM c
UPDATE item JOIN line ON item_id = id SET n = 1 LIMIT 1

== mariadb
SELECT JSON_EXTRACT('{"a": "Ada"}', '$.a') = 'ada' AS v, JSON_EXTRACT('{"a": "Ada"}', '$.a') = '"Ada"' AS w
SELECT RANK() OVER () AS v FROM item
SELECT RANK() OVER (ORDER BY id ROWS 1 PRECEDING) AS v FROM item
SELECT kind, SUM(id) AS s, RANK() OVER (ORDER BY s) AS v FROM item GROUP BY kind
SELECT 0.12345678901234567890 * 0.12345678901234567 AS v
CREATE TABLE made (k INT, v TIMESTAMP NOT NULL) ;; INSERT INTO made VALUES (1, NULL) ;; DELETE FROM made WHERE v > '2020-01-01'
CREATE PROCEDURE act() CREATE TABLE made (k INT) ;; CALL act() ;; SELECT k FROM made

== postgresql
CREATE FUNCTION calc() RETURNS INT LANGUAGE plpgsql AS $$ BEGIN CREATE TABLE made (k INT); RETURN 1; END $$ ;; SELECT calc() AS v ;; SELECT k FROM made
SELECT id, pos FROM item RIGHT JOIN line ON item_id = id AND pos = 1 WHERE JSON_BUILD_OBJECT(kind, 1)::text = jsonb_typeof(doc)  => unchecked
INSERT INTO item (id, code, price, ratio) VALUES (29, 'zz', 0, 0.5) ;; UPDATE item SET n = 1 WHERE ratio / price BETWEEN price AND EXTRACT(EPOCH FROM CAST(NULL AS interval))  => unchecked
SELECT pos, t.v FROM line LEFT JOIN (SELECT id, name = ANY (CAST('{}' AS text[])) AS v FROM item WHERE id > 2) t ON t.id = item_id  => unchecked
SELECT r.* FROM JSONB_TO_RECORD('[1]') AS r (a text)
INSERT INTO item (id, code, n) VALUES (29, 'zz', 0) ;; SELECT id FROM item WHERE id = 29 AND n NOT IN (big, MOD(n, n), 7)  => unchecked
INSERT INTO item (id, code, name, ratio, tags) VALUES (29, 'zz', 'x', -1.5, '{}') ;; SELECT id FROM item WHERE name = ANY (tags) AND LN(ratio) = price

== mysql
SELECT id, CASE WHEN ok THEN (price / price) ELSE IF(ok, price, (1 / 3)) END AS v FROM item ORDER BY id  => unchecked
SELECT id, CASE WHEN ok THEN JSON_QUOTE(name) ELSE REPLACE('a', name, name) END REGEXP '[A-Z]' AS v FROM item ORDER BY id
SELECT id, REPLACE('Ada', (doc ->> '$.a'), 'a') IN ('ada', 'Bo', MD5(name)) AS v FROM item ORDER BY id
SELECT CAST((0.00 - 1.7976931348623157e308) AS CHAR) AS v  => unchecked

== mysql mariadb
CREATE TABLE made (k INT PRIMARY KEY, v VARCHAR(10)) ;; INSERT INTO made VALUES (1, 'NEW') ;; CREATE TRIGGER watch BEFORE UPDATE ON made FOR EACH ROW SET NEW.v = UPPER(NEW.v) ;; INSERT INTO made VALUES (1, 'new') ON DUPLICATE KEY UPDATE v = VALUES(v)
INSERT INTO item (id, code, name, price, ratio) VALUES (29, 'zz', 'x', 0, 0.5) ;; UPDATE item SET n = 1 WHERE ((ratio / price) = price AND name = 'plain')  => unchecked
INSERT INTO item (id, code, price, ratio) VALUES (29, 'zz', -7.25, 0.1) ;; SELECT ROUND(ratio / price, 2) + ratio AS v FROM item WHERE id = 29
INSERT INTO item (id, code, ratio, at) VALUES (29, 'zz', 0, '2026-02-10 19:00:00') ;; SELECT ROUND(ratio, 2) = -2.345 / UNIX_TIMESTAMP(at) AS v FROM item WHERE id = 29
CREATE TABLE made (k INT PRIMARY KEY, v DOUBLE(10, 2)) ;; INSERT INTO made VALUES (1, -0.0137), (2, 1.005), (3, -3.33) ;; SELECT k, v = -0.01, v < -0.01, v IN (-0.01, 5), v BETWEEN -0.01 AND 0 FROM made ORDER BY k
CREATE TABLE made (k INT PRIMARY KEY, v FLOAT(10, 2)) ;; INSERT INTO made VALUES (1, 1.1), (2, -3.33) ;; SELECT k, v IN (1.1, 5), v BETWEEN 1.1 AND 1.1, v BETWEEN -4 AND -3.33, CASE v WHEN 1.1 THEN 1 END, NULLIF(v, 1.1) FROM made ORDER BY k
SELECT CAST(1234.5 AS DOUBLE(4, 2)) AS v  => unchecked
SELECT id, CEIL(price + CAST(CAST(NULL AS DOUBLE) AS SIGNED)) AS v FROM item ORDER BY id
SELECT id, COALESCE(name = 'ada', YEAR(day)) - 3000 AS v FROM item ORDER BY id
INSERT INTO item (id, code, ok) VALUES (29, 'zz', '10.02.2026')
CREATE FUNCTION calc(day DATETIME, t VARCHAR(30)) RETURNS INT READS SQL DATA BEGIN RETURN day = t; END ;; SELECT calc(TIMESTAMP '2026-02-10 19:00:00', '2026-02-10T19:00:00.000Z') AS v

== mysql
CREATE FUNCTION calc(day DATE) RETURNS INT READS SQL DATA BEGIN RETURN day = '2026-02-10T19:00:00.000Z'; END ;; SELECT calc(DATE '2026-02-10') AS v  => unchecked

== mysql mariadb
CREATE TABLE made AS SELECT CAST(kind AS CHAR) AS v FROM item ;; UPDATE made SET v = NULL  => unchecked
CREATE TABLE made AS SELECT kind COLLATE utf8mb4_bin AS v FROM item ;; UPDATE made SET v = NULL  => unchecked
CREATE TABLE made AS SELECT id AS k, pos AS v FROM item LEFT JOIN line ON item_id = id ;; UPDATE made SET v = NULL ;; UPDATE made SET k = NULL

== mariadb
CREATE TABLE made AS SELECT kind AS v FROM item GROUP BY kind WITH ROLLUP  => unchecked

== postgresql
SELECT id, ARRAY[NULLIF('', name), name] @> ARRAY['a'] AS v FROM item ORDER BY id
SELECT jsonb_build_array(CAST(TO_DATE('', 'YYYYMMDD') AS timestamp)) AS v  => unchecked
SELECT 7 IN (7, TO_DATE('02/10/2026', 'YYYYMMDD') - DATE '2026-01-31', 8) AS v

== mysql mariadb
INSERT INTO item (id, code, price) VALUES (29, 'zz', 2.50) ;; UPDATE item SET name = (price - price) + 1.5 WHERE id = 29 ;; UPDATE item SET name = CONCAT(name, ' ', price * 0) WHERE id = 29
UPDATE item SET name = (-1.50 * 0) + 1.5, code = (1.50 * 0) + 1.5
UPDATE item SET name = (0.000 / 3) + (3.000 % 3) + 1.5
SELECT id, JSON_ARRAY(price - price, price / 3, COALESCE(price, 1), ROUND(price / 3, 2)) AS v FROM item ORDER BY id
SELECT id FROM item WHERE CASE WHEN id = 1 THEN CAST('Ada' AS CHAR) ELSE JSON_UNQUOTE(JSON_EXTRACT(doc, '$.a')) END REGEXP '^ad' ORDER BY id

== mysql
SELECT JSON_OBJECT('a', AVG(price), 'b', SUM(price)) AS v FROM item
SELECT CONCAT(UPPER(CAST(DATE '2026-01-31' AS CHAR)), id) AS v FROM item ORDER BY id  => unchecked

== postgresql
INSERT INTO item (id, code, price) VALUES (29, 'zz', 0) ;; SELECT COUNT(*) FILTER (WHERE price BETWEEN price / price AND -2.345) AS v FROM item  => unchecked

== mysql mariadb
INSERT INTO item (id, code, name, price, n) VALUES (29, 'zz', 'q', 99999.99, 6), (30, 'zy', 'q', -7.25, 3) ;; SELECT name, SUM(price * (1 / 3) / n) AS v FROM item WHERE id > 20 GROUP BY name  => unchecked

== mariadb
DELETE FROM line ;; DELETE FROM item ;; INSERT INTO item (id, code, name) VALUES (29, 'zz', '') ;; UPDATE item SET n = 1 WHERE name = n AND price = 1.25  => unchecked
INSERT INTO item (id, code, ratio) VALUES (29, 'zz', 0.00001) ;; SELECT IFNULL(flag, POWER(ratio, 2)) AS v FROM item UNION ALL SELECT label FROM line  => unchecked
INSERT INTO item (id, code, price, ratio, at) VALUES (29, 'zz', 100.00, 0.5, '2026-01-31 23:59:59') ;; SELECT FLOOR(ratio) = price / UNIX_TIMESTAMP(at) AS v FROM item WHERE id = 29

== postgresql
SELECT w FROM (VALUES ('東京'), ('''東京'''), ('東京-'), ('-東京'), ('東-京'), (' 東京'), ('東京 '), ('東'), ('a東'), ('-a東'), ('a-東'), ('a東-'), ('A東'), ('東a'), ('東A'), ('東-a'), ('-東a')) t (w) ORDER BY w
INSERT INTO item (id, code, n) VALUES (29, 'zz', 0) ;; SELECT id, pos FROM item RIGHT JOIN line ON item_id = id WHERE id > 20 AND n / n = ANY (ARRAY[1, n])  => unchecked

== mysql
INSERT INTO item (id, code, name, ok) VALUES (29, 'zz', 'Bo', TRUE) ;; UPDATE item SET price = CASE WHEN ok THEN name ELSE name END + 0 WHERE id = 29  => unchecked
INSERT INTO item (id, code, n, big) VALUES (29, 'zz', 5000, 9007199254740993) ;; SELECT id, -2 BETWEEN n AND n * big AS v FROM item WHERE id = 29

== mariadb
INSERT INTO item (id, code) VALUES (29, 'zz') ;; UPDATE item SET n = 1 WHERE id > 20 AND price = COALESCE(price, CAST('1,5' AS DECIMAL(8, 2)))  => unchecked
UPDATE item SET ok = 2 IN (-7, CAST('' AS SIGNED), 7) WHERE id = 1  => unchecked
UPDATE item SET ok = n IN ('abc', 'def') WHERE id = 1  => unchecked

== postgresql
INSERT INTO item (id, code, price, ratio, zoned) VALUES (29, 'zz', 19.99, -1.5, '2026-07-01 00:00:00+00') ;; SELECT id FROM item WHERE id > 20 AND price = CAST(LN(ratio) AS DECIMAL(12, 3)) AND zoned = day + TIME '10:30'

== mysql mariadb
SELECT CASE WHEN ok THEN - CAST(-3 AS SIGNED) ELSE n END AS v FROM item WHERE id < 0  => unchecked

== mysql mariadb
-- Dates and times as they are spelled
CREATE TABLE made (v DATETIME) ;; INSERT INTO made VALUES ('2026-02-10 7:30 PM') ;; INSERT INTO made VALUES ('2026-02-10T19:30:00 +02:00') ;; INSERT INTO made VALUES ('20260210 19:30:00') ;; INSERT INTO made VALUES ('2026-02-10T19:30:00-00:00')
CREATE TABLE made (v DATETIME) ;; INSERT INTO made VALUES ('15.03.2021') ;; INSERT INTO made VALUES ('2026-02-10 19:30+02') ;; INSERT INTO made VALUES ('2026-02-10-19.30.00') ;; INSERT INTO made VALUES ('2026-02-10 19')
CREATE TABLE made (v TIME) ;; INSERT INTO made VALUES ('7:30 PM') ;; INSERT INTO made VALUES ('2026-02-10T19:00:00') ;; INSERT INTO made VALUES ('19:30:00+02:00') ;; INSERT INTO made VALUES ('2026-02-10 19:00:00')
CREATE TABLE made (v DATE) ;; INSERT INTO made VALUES ('2026-02-10 23:59:59.9999999')
SELECT HOUR('2026-02-10T19:00:00.000Z'), CAST('7:30 PM' AS TIME), CAST('19:30:00+02:00' AS TIME), CAST('2026-02-10 7:30:00 PM' AS DATETIME)
-- Other values as they are spelled. The first ends in a no-break space.
CREATE TABLE made (v INT) ;; INSERT INTO made VALUES ('12 ')
CREATE TABLE made (v ENUM('a', 'b')) ;; INSERT INTO made VALUES ('a ')
-- Functions
SELECT DEGREES(0.1e0), LOG10(11), LOG10(1.1), LOG2(11), LOG2(10), MAKEDATE(26, 60), ADDDATE(NULL, 1)
SELECT YEARWEEK('2026-01-01'), YEARWEEK('2026-12-31', 1), WEEK('2026-01-01', 2), WEEK('2025-12-31', 4), WEEK('2025-12-31', 6), WEEK('2026-01-01', 7)
SELECT ELT(9007199254740993, 'a', 'b')  => unchecked

== mysql
SELECT BIN_TO_UUID(UNHEX(MD5('a')), NULL), HEX(UUID_TO_BIN(MD5('a'), NULL)), CAST('[-0]' AS JSON), '١٢' = '12'
SELECT STRCMP('_', 0)  => unchecked
SELECT JSON_VALID(3)  => unchecked

== postgresql
SELECT LOG(11::float8), LOG(1.1::float8), NORMALIZE('é', NFD)
SELECT * FROM JSON_EACH('{"a": 1, "a": 2}')  => unchecked
SELECT '0x1F'::float8  => unchecked
SELECT CAST('12 ' AS INT) ;; SELECT CAST('2026-02-10 ' AS DATE) ;; SELECT CAST('true ' AS BOOLEAN)
SELECT CAST('10-Feb-2026T193000' AS DATE)
SELECT JSON_STRIP_NULLS('{"b": {"a": 1, "a": 2}}')  => unchecked

== mysql
CREATE TABLE made (v DATETIME) ;; INSERT INTO made VALUES ('2026-02-10T07:30:15.678-05:00')  => unchecked
CREATE TABLE made (v DATETIME) ;; INSERT INTO made VALUES ('2026-02-10T07:30:15.478-05:00')
SELECT MD5(LOCATE('A', name)) FROM item  => unchecked
SELECT RADIANS(0e0 * -1), CAST('193000' AS TIME)
SELECT id, REPLACE('Ada', JSON_QUOTE(name), name) = 'ada', REPLACE(JSON_QUOTE(name), 'x', name) = '"ADA"' FROM item ORDER BY id
SELECT YEAR('02/10/2026'), DAYOFWEEK('')
SELECT FORMAT(0e0 * -1, 1)  => unchecked
INSERT INTO item (id, n, price, ok) VALUES (29, 0, -7.25, FALSE) ;; SELECT IF(ok, price, price - n / 7) AS v FROM item WHERE id = 29

== mariadb
SELECT id FROM item WHERE CONCAT(name, CAST('' AS DATE)) LIKE 'a%'  => unchecked
SELECT FROM_UNIXTIME('1770751800')
SELECT SHA2('a')

== mysql
SELECT TIME('2026-02-10T19:30:00.000Z') ;; SELECT TRUNCATE(1.5)
SELECT JSON_LENGTH(12)  => unchecked

== postgresql
SELECT TO_JSONB('a') ;; SELECT JSON_AGG('a') ;; SELECT ARRAY_AGG('a') ;; SELECT TRUNC('1.5') ;; SELECT INT8(TRUE)
SELECT TO_JSONB('a'::text), TO_JSONB(NULL::int), TRUNC('1.5', 0), (SELECT ARRAY_AGG(v) FROM (SELECT 'a' AS v UNION ALL SELECT NULL) t)
SELECT TO_JSONB(v), TO_JSONB(w) FROM (SELECT 'a' AS v, NULL AS w) t

== mysql mariadb
SELECT NULLIF(day, '') FROM item ;; SELECT NULLIF(day, '2026-02-10') FROM item ;; SELECT DATE_FORMAT(at, '') FROM item
SELECT JSON_VALUE('no JSON', '$.a')  => unchecked
SELECT id FROM item WHERE name BETWEEN 'a' AND 0  => unchecked
SELECT id FROM item WHERE code IN ('x', DATE '2026-01-31')  => unchecked
SELECT id FROM item WHERE day <=> ''

== mysql
SELECT NOT doc FROM item  => unchecked

== postgresql
SELECT CASE '2' WHEN 2 THEN 1 END ;; SELECT CASE '2' WHEN '2' THEN 1 END ;; SELECT NULLIF(day, at) FROM item
SELECT '{"a": 1}' - code FROM item  => unchecked
SELECT n IN (1.5, '1.5') FROM item  => unchecked

== mysql mariadb
SELECT TIMESTAMPDIFF(days, at, day) FROM item  => unchecked
SELECT COALESCE(n = NULL, IF(id > 99, 0.3333, price)) AS v FROM item

== postgresql
INSERT INTO item (id, n, price, at) VALUES (29, 0, -7.25, '2026-03-08') ;; SELECT id FROM item WHERE EXTRACT(EPOCH FROM at) BETWEEN price / n AND price * price

== postgresql
SELECT date_trunc('nope', now(), NULL)  => unchecked
SELECT jsonb_path_query_first(NULL::jsonb, '$$$')  => unchecked
SELECT jsonb_path_exists(NULL::jsonb, 'a b')  => unchecked
SELECT NULL::jsonb @? 'a b'  => unchecked
SELECT regexp_replace(NULL, '(', 'x')
SELECT NULL::jsonb @@ 'a b'  => unchecked
SELECT date_trunc('nope', NULL::timestamp)  => unchecked
SELECT date_part('nope', NULL::timestamp)  => unchecked
SELECT * FROM jsonb_path_query(NULL::jsonb, 'a b')  => unchecked
SELECT left('abc', 5000000000)

== mysql mariadb
SELECT id FROM item USE INDEX (nope)  => unchecked
SELECT id FROM item FORCE INDEX (PRIMARY)
SELECT id FROM item i IGNORE KEY FOR ORDER BY (nope)  => unchecked
SELECT id FROM item USE INDEX ()
UPDATE item USE INDEX (nope) SET n = 1  => unchecked
CREATE TABLE made (k INT, v INT UNIQUE, KEY by_k (k), KEY (k, v)) ;; SELECT k FROM made USE INDEX (by_k, v, k)
SELECT CHAR(65) = 'a' AS v
SELECT UPPER(CHAR(97)) AS v  => unchecked
SELECT CHAR_LENGTH(CONCAT('é', CHAR(10))) AS v  => unchecked
SELECT LEFT(CONCAT('éé', CHAR(10)), 2) AS v  => unchecked
SELECT UPPER(CONCAT('a', CHAR(10))) AS v  => unchecked
SELECT UPPER(CONCAT(name, CHAR(10))) AS v FROM item
SELECT REPLACE(name, CHAR(10), 'x') AS v FROM item
SELECT CHAR_LENGTH(CONCAT(name, CHAR(10))) AS v FROM item
SELECT REGEXP_LIKE(NULL, '(') AS v  => unchecked
SELECT NULL REGEXP '(' AS v  => unchecked
SELECT REGEXP_REPLACE(NULL, '(', 'x') AS v  => unchecked
SELECT REGEXP_REPLACE('a', '(', NULL) AS v  => unchecked
CREATE TABLE made (v TEXT) ;; INSERT INTO made VALUES (NULL) ;; SELECT REGEXP_REPLACE(v, '(', 'x') AS r FROM made  => unchecked
CREATE TABLE made (v TEXT) ;; SELECT REGEXP_REPLACE(v, '(', 'x') AS r FROM made  => unchecked
CREATE TABLE made (v TEXT) ;; INSERT INTO made VALUES (NULL) ;; SELECT v REGEXP '(' AS r FROM made  => unchecked
CREATE TABLE made (v JSON) ;; INSERT INTO made VALUES (NULL) ;; SELECT JSON_EXTRACT(v, 'a') AS r FROM made
SELECT * FROM JSON_TABLE('[{"a":[1,2]}]', '$[*]' COLUMNS (NESTED PATH '$.a[*]' COLUMNS (x INT PATH '$'), NESTED PATH '$.a[*]' COLUMNS (y INT PATH '$'))) t
CREATE TABLE made (k INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES made (k) ON UPDATE CASCADE) ;; INSERT INTO made VALUES (1,NULL),(2,1) ;; UPDATE made SET k = 5 WHERE k = 1
CREATE TABLE made (k INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES made (k) ON UPDATE SET NULL) ;; INSERT INTO made VALUES (1,NULL),(2,1) ;; UPDATE made SET k = 5 WHERE k = 1
CREATE TABLE made (k INT, v INT) ;; CREATE VIEW seen AS SELECT k, k AS j FROM made ;; INSERT INTO seen (k) VALUES (1)  => unchecked
CREATE TABLE made (k INT, v INT NOT NULL) ;; CREATE VIEW seen AS SELECT k FROM made ;; INSERT INTO seen (k) VALUES (1)
CREATE TABLE made (k INT, v INT) ;; CREATE VIEW seen AS SELECT k FROM made WHERE k IN (SELECT v FROM made) ;; INSERT INTO seen (k) VALUES (1)  => unchecked
CREATE TABLE made (k INT, v INT) ;; CREATE ALGORITHM=TEMPTABLE VIEW seen AS SELECT k FROM made ;; INSERT INTO seen (k) VALUES (1)  => unchecked
SELECT (1, '1') IN ((1, 1.0), ('1', '1.0')) AS v  => unchecked
SELECT ('1.0', 1) IN (('1', 1), (2, 2)) AS v  => unchecked
SELECT ('a', 1) IN (('b', 1), (2, 2)) AS v  => unchecked
CREATE TABLE made (k INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES made (k) ON DELETE CASCADE) ;; INSERT INTO made VALUES (1, NULL), (2, 1), (3, 2), (4, 3), (5, 4), (6, 5), (7, 6), (8, 7), (9, 8), (10, 9), (11, 10), (12, 11), (13, 12), (14, 13), (15, 14) ;; DELETE FROM made WHERE k = 1
CREATE TABLE made (k INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES made (k) ON DELETE CASCADE) ;; INSERT INTO made VALUES (1, NULL), (2, 1), (3, 2), (4, 3), (5, 4), (6, 5), (7, 6), (8, 7), (9, 8), (10, 9), (11, 10), (12, 11), (13, 12), (14, 13), (15, 14), (16, 15) ;; DELETE FROM made WHERE k = 1
CREATE TABLE made (k INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES made (k) ON DELETE SET NULL) ;; INSERT INTO made VALUES (1, NULL), (2, 1), (3, 2) ;; DELETE FROM made WHERE k = 1
CREATE TABLE made (k INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES made (k) ON UPDATE CASCADE) ;; INSERT INTO made VALUES (1,NULL),(2,1) ;; UPDATE made SET k = 5 WHERE k = 2
SELECT id FROM item WHERE REPLACE(name, CHAR(10), '') = 'ada'
SELECT id FROM item WHERE CONCAT(name, CHAR(10)) = 'ada\n'
SELECT id FROM item WHERE name LIKE CONCAT('%', CHAR(65), '%')
SELECT id FROM item WHERE name = CHAR(65)
SELECT UPPER(REPLACE(REPLACE(name, CHAR(13), ''), CHAR(10), ' ')) AS v FROM item
SELECT UPPER(REPLACE(name, ' ', CHAR(10))) AS v FROM item
SELECT TRIM(BOTH CHAR(9) FROM name) AS v FROM item
SELECT UPPER(TRIM(BOTH CHAR(9) FROM name)) AS v FROM item
SELECT UPPER(SUBSTRING_INDEX(name, CHAR(9), 1)) AS v FROM item
SELECT UPPER(IF(id > 2, name, CHAR(97))) AS v FROM item
SELECT UPPER(CASE WHEN id > 2 THEN 'b' ELSE CHAR(97) END) AS v FROM item  => unchecked
SELECT UPPER(CONCAT(id, 'a', CHAR(97))) AS v FROM item  => unchecked
SELECT UPPER(v) AS v FROM (SELECT CHAR(97) AS v) d  => unchecked
SELECT UPPER(v) AS v FROM (SELECT CONCAT(name, CHAR(97)) AS v FROM item) d
SELECT UPPER(CAST(CHAR(97) AS CHAR)) AS v
SELECT CONCAT('é', CHAR(10)) LIKE '__' AS v  => unchecked
SELECT JSON_OBJECT('a', CONCAT('x', CHAR(10))) AS v  => unchecked
SELECT name FROM item ORDER BY CONCAT(name, CHAR(10)), id
SELECT COUNT(DISTINCT CONCAT(name, CHAR(10))) AS v FROM item
UPDATE item SET name = CONCAT('é', CHAR(10), 'b')
UPDATE item SET name = CONCAT_WS(CHAR(10), name, 'b')
UPDATE item SET name = LEFT(CONCAT(name, CHAR(10), 'b'), 3)
SELECT REGEXP_LIKE(NULL, CONCAT(name, '(')) AS v FROM item  => unchecked
SELECT (id, name) IN ((1, 'a'), (2, 'Ada')) AS v FROM item
SELECT (id, name) IN (('1', 'a'), (2, 'Ada')) AS v FROM item
SELECT (id, day) IN ((1, '2026-01-01'), (2, 20260101)) AS v FROM item  => unchecked
CREATE TABLE made (k INT, KEY by_k (k)) ;; ALTER TABLE made ADD INDEX again (k) ;; SELECT k FROM made USE INDEX FOR JOIN (`by_k`, again)
CREATE TABLE made (k INT, KEY by_k (k)) ;; CREATE INDEX by_k ON made (k)  => unchecked
CREATE TABLE made (k INT, KEY by_k (k)) ;; DROP INDEX by_k ON made ;; SELECT k FROM made USE INDEX (by_k)  => unchecked
CREATE TABLE made (k INT, v INT, KEY by_k (k)) ;; ALTER TABLE made DROP COLUMN k ;; SELECT v FROM made USE INDEX (by_k)  => unchecked

== mysql
SELECT LOWER(REPLACE('Aé', CHAR(10), 'x')) AS v
CREATE TABLE made (v JSON) ;; INSERT INTO made VALUES (NULL) ;; SELECT JSON_VALUE(v, 'a') AS r FROM made
CREATE TABLE made (v JSON) ;; INSERT INTO made VALUES ('{}') ;; SELECT JSON_EXTRACT(v, 'a', NULL) AS r FROM made  => unchecked
SELECT JSON_TYPE(CAST(day AS JSON)) AS v FROM item  => unchecked
SELECT JSON_TYPE(JSON_EXTRACT(JSON_ARRAY(day), '$[0]')) AS v FROM item  => unchecked
SELECT JSON_TYPE(JSON_EXTRACT(JSON_OBJECT('a', at), '$.a')) AS v FROM item  => unchecked
SELECT REGEXP_LIKE(NULL, 'a', 'z') AS v  => unchecked
SELECT REGEXP_LIKE('a', NULL, 'z') AS v  => unchecked
CREATE TABLE made (k INT, KEY by_k (k) INVISIBLE) ;; SELECT k FROM made USE INDEX (by_k)  => unchecked

== mariadb
SELECT LOWER(REPLACE('Aé', CHAR(10), 'x')) AS v  => unchecked
CREATE TABLE made (v JSON) ;; INSERT INTO made VALUES (NULL) ;; SELECT JSON_VALUE(v, 'a') AS r FROM made
CREATE TABLE made (v JSON) ;; INSERT INTO made VALUES ('{}') ;; SELECT JSON_EXTRACT(v, 'a', NULL) AS r FROM made

== mysql mariadb
UPDATE item SET ratio = 0.00001 ;; SELECT GROUP_CONCAT(ratio * (1 / 3)) AS v FROM item WHERE id = 1  => unchecked
UPDATE item SET name = IF(id > 2, '2026-02-10 10:11', NULL) ;; SELECT id, HOUR(CAST(name AS DATETIME)) AS v, TIME(CAST(name AS DATETIME)) AS t FROM item ORDER BY id

== mariadb
UPDATE item SET ratio = 0.00001 ;; SELECT DISTINCT CAST(ratio * (1 / 3) AS CHAR) AS v FROM item  => unchecked
SELECT SECOND(CAST('2026-02-30' AS DATE)) AS v  => unchecked
SELECT CAST(CAST('2026-02-30' AS DATE) AS TIME) AS v  => unchecked
UPDATE item SET name = '2026-02-30' ;; SELECT HOUR(CAST(name AS DATETIME)) AS v FROM item WHERE id = 1  => unchecked

== postgresql
SELECT REGR_COUNT(NULL::float8, 1 / (id - id)) AS v FROM item
SELECT REGR_COUNT(price, n) AS v FROM item

== mysql mariadb
CREATE TABLE made (v VARCHAR(2)) ;; INSERT INTO made VALUES ('ab\n')
CREATE TABLE made (v VARCHAR(2)) ;; INSERT INTO made VALUES ('ab\r\n\t ')
CREATE TABLE made (v CHAR(2)) ;; INSERT INTO made VALUES ('ab\r\n\t ') ;; SELECT v FROM made
CREATE TABLE made (v CHAR(3)) ;; INSERT INTO made VALUES ('ab\r\n\t ') ;; SELECT v FROM made
CREATE TABLE made (v VARCHAR(2)) ;; INSERT INTO made VALUES (CONCAT('ab', CHAR(11), CHAR(12)))
CREATE TABLE made (v VARCHAR(2) CHARACTER SET latin1) ;; INSERT INTO made VALUES ('ab\n')
CREATE TABLE made (v VARCHAR(2) CHARACTER SET latin1) ;; INSERT INTO made VALUES ('ab ')
CREATE TABLE made (v VARCHAR(2)) ;; INSERT INTO made VALUES ('ab\0')
CREATE TABLE made (v TINYTEXT) ;; INSERT INTO made VALUES (CONCAT(REPEAT('a', 255), '\n'))
CREATE TABLE made (v VARCHAR(2)) ;; INSERT INTO made VALUES (CAST('ab\n' AS CHAR(2)))
CREATE TABLE made (v VARCHAR(2)) ;; INSERT INTO made VALUES (CAST('ab ' AS CHAR(2)))
CREATE TABLE made (v VARCHAR(2)) ;; INSERT INTO made VALUES ('a') ;; UPDATE made SET v = 'ab\n' ;; SELECT v FROM made
CREATE TABLE made (v VARCHAR(3)) ;; INSERT INTO made VALUES ('ab\n') ;; ALTER TABLE made MODIFY v VARCHAR(2)  => unchecked
CREATE TABLE made (v ENUM('a')) ;; INSERT INTO made VALUES ('a\n')
CREATE TABLE made (v VARCHAR(3)) ;; INSERT INTO made VALUES ('ab ') ;; ALTER TABLE made MODIFY v VARCHAR(2)  => unchecked
CREATE TABLE made (v VARCHAR(3)) ;; INSERT INTO made VALUES ('ab ') ;; ALTER TABLE made MODIFY v CHAR(2)
SELECT CAST('ab ' AS CHAR(2)) AS v
CREATE TABLE made (v VARCHAR(2)) ;; INSERT INTO made SELECT CONCAT('ab', CHAR(10)) FROM item WHERE id = 1 ;; SELECT v FROM made
CREATE TABLE made (v VARCHAR(2), w VARCHAR(3)) ;; INSERT INTO made VALUES ('a', 'ab\n') ;; UPDATE made SET v = w ;; SELECT v FROM made  => unchecked
CREATE TABLE made (v VARCHAR(2), w VARCHAR(3)) ;; INSERT INTO made VALUES ('a', 'ab ') ;; UPDATE made SET v = w ;; SELECT v FROM made  => unchecked
CREATE TABLE made (v VARCHAR(2), w VARCHAR(3)) ;; INSERT INTO made VALUES ('a', 'ab\n') ;; INSERT INTO made (v) SELECT w FROM made  => unchecked
CREATE TABLE made (v VARCHAR(2), w VARCHAR(3)) ;; INSERT INTO made VALUES ('a', 'ab ') ;; INSERT INTO made (v) SELECT w FROM made  => unchecked
CREATE TABLE made (v VARCHAR(2) DEFAULT 'ab\n')
CREATE TABLE made (v VARCHAR(2), w TEXT) ;; INSERT INTO made VALUES ('a', 'ab ') ;; UPDATE made SET v = w ;; SELECT v FROM made
CREATE TABLE made (v VARCHAR(2), w TEXT) ;; INSERT INTO made VALUES ('a', 'ab\n') ;; ALTER TABLE made MODIFY w VARCHAR(2)
CREATE TABLE made (v CHAR(2), w CHAR(4)) ;; INSERT INTO made VALUES ('a', 'ab\n') ;; UPDATE made SET v = w ;; SELECT v FROM made
CREATE TABLE made (v CHAR(2), w CHAR(4)) ;; INSERT INTO made VALUES ('a', 'ab\n') ;; ALTER TABLE made MODIFY w CHAR(2)
CREATE TABLE made (v VARCHAR(2), w CHAR(4)) ;; INSERT INTO made VALUES ('a', 'ab\n') ;; UPDATE made SET v = w ;; SELECT v FROM made
CREATE TABLE made (v CHAR(2), w VARCHAR(4)) ;; INSERT INTO made VALUES ('a', 'ab\n') ;; UPDATE made SET v = w ;; SELECT v FROM made

== postgresql
SELECT v FROM (VALUES ('3 x '), ('<3> x '), ('3-a'), ('-3a'), ('33a'), ('3-3a'), ('12 A'), ('12a'), ('12-a'), ('1-한'), ('1')) t (v) ORDER BY v

== mysql mariadb
SELECT FORMAT(2188810950147.117e0, 5) AS v  => unchecked
SELECT FORMAT(1234.5678e0, 5) AS v

-- A bare NULL or a quoted literal is text wherever nothing gives it another type.
== postgresql
UPDATE item SET n = COALESCE(NULL, NULL) WHERE id = 3
UPDATE item SET n = CASE WHEN ok THEN NULL END WHERE id = 3
UPDATE item SET n = t.v FROM (SELECT NULL AS v) t WHERE id = 3
UPDATE item SET n = t.v FROM (VALUES (NULL), (NULL)) t (v) WHERE id = 3
UPDATE item SET n = (SELECT NULL) WHERE id = 3
SELECT id FROM item WHERE n IN (SELECT '2')
SELECT CASE NULL WHEN n THEN 1 END AS v FROM item
SELECT NULL + NULL AS v
SELECT -'2' AS v
SELECT at - NULL AS v, ROUND(NULL, 1) AS w, ABS(NULL) AS x FROM item
SELECT EXTRACT(YEAR FROM NULL) AS v
SELECT AGE('2026-02-10') AS v
SELECT LAG('a') OVER (ORDER BY id) AS v FROM item

-- Types that do not convert
SELECT jsonb_typeof(code) AS v FROM item WHERE id = 11
SELECT jsonb_array_length(doc::json) AS v FROM item
SELECT to_date(20260210, 'YYYYMMDD') AS v
SELECT lower(doc) AS v FROM item
SELECT doc ->> big AS v FROM item
SELECT doc || doc::json AS v FROM item
SELECT doc - ARRAY[1] AS v FROM item
SELECT CASE WHEN ok THEN doc ELSE doc::json END AS v FROM item
SELECT ok::bigint AS v FROM item
SELECT big::boolean AS v FROM item
SELECT price::uuid AS v FROM item WHERE false
SELECT DISTINCT doc::json AS v FROM item
SELECT doc::json AS v FROM item UNION SELECT doc::json FROM item
SELECT tags = ARRAY[code] AS v FROM item
SELECT id FROM item WHERE ratio::real IN (0.1, 2) ORDER BY id
SELECT id FROM item ORDER BY to_jsonb(name), id
SELECT '[]'::jsonb < 'null' AS v
SELECT POSITION('a'::bytea IN 'ab') AS v  => unchecked

== mysql mariadb
SELECT id, doc LIKE '%"A"%' AS v FROM item
SELECT id, TIME(at) > '9:00' AS v, TIME(at) = '19:00' AS w FROM item
SELECT COALESCE(NULL * price, 2.5) AS v FROM item
SELECT CHAR(65) AS v, CONCAT(name, CHAR(10)) AS w FROM item
SELECT LAG(n, n, 0) OVER (ORDER BY id) AS v FROM item
SELECT EXTRACT(MINUTE FROM '2026-02-10') AS v
SELECT SIN(3000000000) AS v
UPDATE item SET n = '' DIV 2
CREATE TABLE made (k INT, v ENUM('b', 'a')) ;; INSERT INTO made VALUES (1, 'b'), (2, 'a') ;; SELECT k FROM made ORDER BY COALESCE(v, v)
CREATE TABLE made (k INT, v FLOAT) ;; INSERT INTO made VALUES (1, 0.1) ;; SELECT COALESCE(v, 0) AS v, -v AS w FROM made
SELECT LAST_DAY(CAST(at AS TIME)) AS v FROM item  => unchecked

== mysql
UPDATE item SET n = 1 WHERE price = ''
DELETE FROM item WHERE kind = 'none' AND id = 'x'
SELECT CAST(JSON_EXTRACT('{"a": null}', '$.a') AS SIGNED) AS v
SELECT k FROM (SELECT 1 AS k, CAST('"a"' AS JSON) AS v UNION ALL SELECT 2, CAST('7' AS JSON)) t ORDER BY v
SELECT LPAD(name, NULL) AS v FROM item
SELECT 'abc' IN (SELECT day FROM item) AS v
SELECT REGEXP_REPLACE(TRIM(NULL), 'a', 'b') AS v  => unchecked

== mariadb
SELECT id, IF(ok, JSON_VALUE(doc, '$.list'), CONCAT(name, CHAR(10))) = UPPER(CONCAT(name, CHAR(10))) AS v FROM item
WITH c AS (SELECT id, RAND() AS v FROM item) SELECT COUNT(*) AS c FROM c a JOIN c b ON a.id = b.id WHERE a.v = b.v
WITH c AS (SELECT id, RAND() AS v FROM item), d AS (SELECT * FROM c) SELECT COUNT(*) AS c FROM d a JOIN d b ON a.v = b.v  => unchecked

== postgresql
SELECT REPLACE(name, SUBSTRING('Ada' FROM '\d+'), CAST(TO_DATE('2026-02-10', 'DD.MM.YYYY') AS TEXT)) AS v FROM item  => unchecked
INSERT INTO item (id, n) SELECT 20, NULL UNION ALL SELECT 21, NULL UNION ALL SELECT 22, 1
INSERT INTO item (id, n) SELECT 20, NULL UNION ALL SELECT 21, 1 UNION ALL SELECT 22, NULL
INSERT INTO item (id, n) SELECT DISTINCT 20, NULL
INSERT INTO item (id, n) SELECT 20, NULL FROM line GROUP BY 1, 2
INSERT INTO item (id, n) SELECT 20, '1' ORDER BY 2
INSERT INTO item (id, n) (VALUES (20, NULL), (21, '1'))
MERGE INTO item USING (SELECT 1 AS id, NULL AS n) s ON item.id = s.id WHEN MATCHED THEN UPDATE SET n = s.n
SELECT ARRAY[max(code)] = ARRAY['a'] AS v FROM item
SELECT * FROM UNNEST(ARRAY[1], ARRAY['a']) t
SELECT PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY span) AS v FROM item  => unchecked

-- A step's definitions are held to their own database's options.
CREATE TABLE made (k INT, v INT) ENGINE=InnoDB  => unchecked
CREATE TABLE made (k INT, v INT COMMENT 'x')  => unchecked
CREATE TABLE made (k INT, v INT(11))  => unchecked
CREATE TABLE made (k INT) ;; ALTER TABLE made ADD v INT UNSIGNED  => unchecked
CREATE TABLE made (k INT PRIMARY KEY, v INT) PARTITION BY RANGE (v)
CREATE TABLE made (k INT) ;; CREATE FUNCTION calc() RETURNS nope AS $$ BEGIN RETURN 1; END $$ LANGUAGE plpgsql  => unchecked
CREATE TABLE made (k INT) ;; CREATE FUNCTION calc() RETURNS int AS $$ BEGIN x := 1; RETURN 1; END $$ LANGUAGE plpgsql  => unchecked

== mysql mariadb
CREATE TABLE made (k INT, v VARCHAR(3) COMMENT 'x', KEY a (v) USING BTREE) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin
CREATE TABLE made (k INT, v INT) ENGINE=Nope  => unchecked
CREATE TABLE made (k INT, v VARCHAR(3)) CHARSET=latin1 COLLATE=utf8mb4_bin  => unchecked
CREATE TABLE made (k INT, v INT, KEY a (v), KEY a (k))
CREATE TABLE made (k INT) ;; CREATE TRIGGER t BEFORE INSERT ON made FOR EACH ROW BEGIN SET NEW.nope = 1; END
CREATE TABLE made (k INT) ;; CREATE TRIGGER t AFTER INSERT ON made FOR EACH ROW BEGIN SET NEW.k = 1; END
CREATE TABLE made (k INT) ;; CREATE TRIGGER t AFTER INSERT ON made FOR EACH ROW BEGIN SET @k = OLD.k; END

== mariadb
CREATE TABLE made (k INT, v INT, KEY a (v) INVISIBLE)  => unchecked
UPDATE item SET ok = name IN ('Bo', CAST(CAST('2026-02-10T19:00:00Z' AS DATETIME) AS CHAR))  => unchecked
UPDATE item SET n = CASE WHEN 0 BETWEEN 0.3333 AND CAST(1234567 AS DECIMAL(8, 2)) THEN price ELSE price END

== mysql
DELETE FROM item WHERE id = 20 AND n IN (n, n, 'abc')  => unchecked

== postgresql
CREATE TABLE made AS SELECT id AS k, COALESCE(price, price) AS v FROM item ;; INSERT INTO made (k, v) VALUES (1, 42)
CREATE TABLE made AS SELECT id AS k, GREATEST(code, code) AS v FROM item ;; INSERT INTO made (k, v) VALUES (1, 'too long')

== mysql
SELECT id, INSTR(JSON_UNQUOTE('"TOOL"'), ELT(2, JSON_QUOTE(name), kind)) AS v, LOCATE('A', doc) AS w FROM item
SELECT CONCAT(INSTR(doc, 'a'), 'a') = '3A' AS v FROM item  => unchecked

== postgresql
SELECT id FROM item WHERE TO_HEX(id % (id - 1)) = SUBSTRING('Ada' FROM '\d+')  => unchecked

== mariadb
UPDATE item SET ok = -100 BETWEEN id AND CAST('1,5' AS DECIMAL(8, 2)) WHERE id = 1

== mysql
SELECT IFNULL(REGEXP_SUBSTR(name, '[A-Z]'), DATE '2026-01-31') AS v FROM item  => unchecked

== mysql
SELECT CONCAT('a', id - CAST('1e400' AS DOUBLE)) AS v FROM item  => unchecked
UPDATE item SET at = FROM_UNIXTIME('') WHERE id = 1
UPDATE item SET n = 1 WHERE n = 'abc' AND 0.10 BETWEEN 1.5 AND (1 / 3)  => unchecked
SELECT (- (- 0)) AS v

== postgresql
SELECT pos, t.v FROM line LEFT JOIN (SELECT id, GREATEST(id % (id - 11), n) AS v FROM item) t ON t.id = item_id  => unchecked
SELECT id, pos FROM item JOIN line ON item_id = id AND 1 / (id - 6) = 1  => unchecked

== mysql
SELECT GROUP_CONCAT(CAST('' AS JSON)) AS v FROM item WHERE id = 99  => unchecked
SELECT id, CONCAT(doc->>'$.a', name REGEXP '^a') LIKE 'X%' AS v FROM item ORDER BY id  => unchecked
SELECT id, name = IFNULL(doc->>'$.a', JSON_VALUE(doc, '$.a') REGEXP '^a') AS v FROM item ORDER BY id  => unchecked
SELECT id, CONCAT(name, ':', LOCATE('a', name)) AS v FROM item ORDER BY id

== mariadb
CREATE TABLE made (v VARCHAR(10) COLLATE utf8mb4_bin UNIQUE) ;; INSERT INTO made VALUES ('a'), ('A'), ('plain') ;; ALTER TABLE made MODIFY v VARCHAR(2)
CREATE TABLE made (v INT) ;; INSERT INTO made VALUES (1), (1), (NULL) ;; ALTER TABLE made MODIFY v INT NOT NULL, ADD UNIQUE (v)

== postgresql
CREATE TABLE made (v NUMERIC UNIQUE) ;; INSERT INTO made VALUES (1.1), (1.2), (1e20) ;; ALTER TABLE made ALTER v TYPE INT

== mysql mariadb
CREATE TABLE made (k INT NOT NULL) ;; CREATE PROCEDURE act() BEGIN DECLARE CONTINUE HANDLER FOR SQLEXCEPTION BEGIN END; INSERT INTO made VALUES (1); UPDATE made SET k = NULL; INSERT INTO made VALUES (ROW_COUNT()); END ;; CALL act()  => unchecked

== mysql
UPDATE item SET name = 'strasse', n = 1 ;; DELETE FROM item WHERE name = n AND ok = NULL  => unchecked
CREATE TABLE made (ok BOOL, p DECIMAL(8, 2), n INT, s VARCHAR(9)) ;; INSERT INTO made VALUES (0, 1.5, 7, '') ;; UPDATE made SET s = CASE WHEN ok THEN p ELSE IF(ok, p, n) + n END  => unchecked
SELECT id, IF(id = 0, price, COALESCE(NULLIF(price, price), 1.5)) AS v FROM item ORDER BY id

== mysql mariadb
SELECT id, price / 3 - AVG(price / 3) OVER (PARTITION BY kind) AS v, price / 3 = MAX(price / 3) OVER (PARTITION BY id) AS w FROM item ORDER BY id
SELECT id, 100 * price / 3 / NULLIF(LAG(price / 3) OVER (ORDER BY id), 0) AS v FROM item ORDER BY id
SELECT id, AVG(n) OVER () * 1000 AS w, SUM(price / 7) OVER (ORDER BY id) * 1000 AS x FROM item ORDER BY id

== mysql
DELETE FROM item WHERE id > 9 AND id IN (0, 2, '1,3')  => unchecked
UPDATE item SET price = 1.05 ;; SELECT id, GREATEST(FLOOR(price), price / price) / price AS v FROM item ORDER BY id  => unchecked
SELECT STRCMP(JSON_QUOTE(name), JSON_VALUE(doc, '$.a')) AS v FROM item WHERE id + 1 = 0  => unchecked
SELECT JSON_VALUE(doc, '$.a') LIKE doc->>'$.a' AS v FROM item WHERE id + 1 = 0  => unchecked
SELECT id, JSON_OBJECT('a', JSON_VALUE(doc, '$.a'), 'b', doc->>'$.a') AS v FROM item ORDER BY id
INSERT INTO item (id, name, doc) VALUES (88, 'Ab', '{"a": "aB"}') ;; SELECT REPLACE(doc->>'$.a', 'q', CAST('x' AS CHAR)) = 'ab' AS v, LOCATE(CAST('AB' AS CHAR), doc->>'$.a') AS w FROM item WHERE id = 88
INSERT INTO item (id, name, doc) VALUES (88, 'Ab', '{"a": "aB"}') ;; SELECT LPAD(doc->>'$.a', 2, name) = 'ab' AS v, RPAD('AB', 2, doc->>'$.a') = 'ab' AS w, INSERT(doc->>'$.a', 9, 1, name) = 'ab' AS x FROM item WHERE id = 88
INSERT INTO item (id, name, doc) VALUES (88, 'Ab', '{"a": "aB"}') ;; SELECT TRIM(name FROM doc->>'$.a') = 'ab' AS v, SUBSTRING_INDEX(doc->>'$.a', name, 1) = 'ab' AS w, REGEXP_REPLACE(doc->>'$.a', 'q', name) = 'ab' AS x FROM item WHERE id = 88
SELECT id, REPLACE(name, UNHEX('C2A0'), ' ') AS v, TRIM(UNHEX('20') FROM name) AS w FROM item ORDER BY id
SELECT REPLACE(name, UNHEX('A0'), ' ') AS v FROM item  => unchecked
SELECT REGEXP_REPLACE(name, CHAR(10), ' ') AS v FROM item
SELECT UPPER(SUBSTRING_INDEX('aé', CHAR(9), 1)) AS v FROM item
CREATE TABLE made (v LONGTEXT) ;; SELECT v REGEXP CHAR(13) AS r FROM made
SELECT doc->>'$.a' REGEXP CHAR(10) AS v FROM item  => unchecked

== mysql mariadb
SELECT id FROM item WHERE name = UNHEX('414441')  => unchecked
SELECT CONCAT(name, UNHEX('FF')) AS v FROM item  => unchecked
SELECT id FROM item WHERE name = BINARY 'ADA' OR UNHEX(MD5(name)) = UNHEX(MD5('ada')) ORDER BY id

== postgresql
INSERT INTO item (id, code, name, n, big, ratio) VALUES (77, 'Z', 'x', 0, 4, -1.5) ;; SELECT id FROM item WHERE LN(ratio) = CAST(1.25 AS DECIMAL(8, 2)) AND name NOT IN ('ada', 'Bo', name)  => unchecked
INSERT INTO item (id, code, name, n, big, ratio) VALUES (77, 'Z', 'x', 0, 4, -1.5) ;; SELECT id FROM item WHERE n NOT IN (n & big, MOD(n, n), 7)  => unchecked
INSERT INTO item (id, code, name, n, big, ratio) VALUES (77, 'Z', 'x', 0, 4, -1.5) ;; SELECT id FROM item WHERE n + 1 NOT IN (1, 2) AND EXTRACT(YEAR FROM day) NOT IN (2020, 2021) ORDER BY id
SELECT id, 0 IN (0, MOD(n, CAST(2147483648 AS INTEGER)), 7) AS v FROM item ORDER BY id  => unchecked
SELECT id FROM item WHERE id = 0 AND 0 IN (n, 1 / 0, 7)
SELECT id FROM item WHERE NOT (n * 2 > 100 OR price / 2 > 1) AND ratio + 1 > 0 ORDER BY id
