BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('11');
CREATE TABLE answers (
	id INTEGER NOT NULL,
	play_id INTEGER NOT NULL,
	idea TEXT NOT NULL,
	text TEXT NOT NULL,
	CONSTRAINT pk_answers PRIMARY KEY (id),
	CONSTRAINT fk_answers_play_id FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE,
	CONSTRAINT uq_answers_play_id_idea UNIQUE (play_id, idea)
);
INSERT INTO "answers" VALUES(1,1,'6-6=0','6-6=0');
INSERT INTO "answers" VALUES(2,2,'0+3=3','0+3=3');
CREATE TABLE bouts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	stamp TEXT NOT NULL,
	author_name TEXT NOT NULL,
	kind TEXT NOT NULL,
	level TEXT NOT NULL,
	locale TEXT NOT NULL,
	author_id BIGINT NOT NULL,
	opens_at BIGINT NOT NULL,
	closes_at BIGINT NOT NULL,
	opponent_id BIGINT,
	rematch_of BIGINT,
	opponent_name TEXT,
	is_told BOOLEAN NOT NULL, mode TEXT DEFAULT 'bout' NOT NULL, server_id BIGINT, channel_id BIGINT, message_id BIGINT, look_at BIGINT,
	CONSTRAINT uq_bouts_rematch_of UNIQUE (rematch_of)
);
INSERT INTO "bouts" VALUES(1,'Bt1x','user3','24','expert','en-US',3,1799196600,1799283000,2,NULL,'user2',0,'bout',NULL,NULL,NULL,NULL);
INSERT INTO "bouts" VALUES(2,'Bt2x','user2','24','expert','en-US',2,1799110000,1799196400,-2,NULL,'',1,'bout',NULL,NULL,NULL,NULL);
INSERT INTO "bouts" VALUES(3,'Bt3x','user2','mixed','climbing','en-US',2,1799196000,1799282400,3,NULL,'user3',1,'bout-of-three',8388608,77,1590000000000000009,1799197300);
CREATE TABLE calendars (
	user_id BIGINT NOT NULL, 
	zone TEXT NOT NULL, 
	first_day BIGINT NOT NULL, 
	excused JSON NOT NULL, 
	hides_clock BOOLEAN NOT NULL, 
	remind_at BIGINT, 
	CONSTRAINT pk_calendars PRIMARY KEY (user_id)
);
INSERT INTO "calendars" VALUES(2,'Europe/London',36,'[35]',0,1799272800);
CREATE TABLE day_scores (
	server_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	points BIGINT NOT NULL, 
	solved BIGINT NOT NULL, 
	wrong BIGINT NOT NULL, 
	CONSTRAINT pk_day_scores PRIMARY KEY (server_id, number, user_id), 
	CONSTRAINT fk_day_scores_server_id FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "day_scores" VALUES(8388608,37,2,20,1,0);
CREATE TABLE days (
	number BIGINT NOT NULL,
	puzzles JSON NOT NULL,
	CONSTRAINT pk_days PRIMARY KEY (number)
);
INSERT INTO "days" VALUES(36,'[["matchstick", "6+4=4;m1c4", "easy", 0.1], ["make10", "1,2,3,4=10;", "easy", 0.1], ["24", "4,4,10,10=24;", "expert", 0.9]]');
INSERT INTO "days" VALUES(37,'[["matchstick", "6+4=4;m1c4", "easy", 0.1], ["make10", "1,2,3,4=10;", "easy", 0.1], ["24", "4,4,10,10=24;", "expert", 0.9]]');
CREATE TABLE decliners (
	user_id BIGINT NOT NULL,
	CONSTRAINT pk_decliners PRIMARY KEY (user_id)
);
INSERT INTO "decliners" VALUES(4);
CREATE TABLE link_keys (
	user_id BIGINT NOT NULL,
	"key" TEXT NOT NULL,
	CONSTRAINT pk_link_keys PRIMARY KEY (user_id)
);
INSERT INTO "link_keys" VALUES(3,'af3b4507d0c62c2193f4b896e64a7b90c86a157128b9069d6d7e07fb1645fd8d');
CREATE TABLE members (
	server_id BIGINT NOT NULL,
	user_id BIGINT NOT NULL,
	name TEXT,
	points BIGINT NOT NULL,
	solved BIGINT NOT NULL, race_points BIGINT DEFAULT '0' NOT NULL, race_solved BIGINT DEFAULT '0' NOT NULL, reminded_in TEXT, role_id BIGINT, inbox_id BIGINT, ways BIGINT DEFAULT '0' NOT NULL, wrong BIGINT DEFAULT '0' NOT NULL, took_ms BIGINT DEFAULT '0' NOT NULL, untimed BIGINT DEFAULT '0' NOT NULL, joined_day BIGINT,
	CONSTRAINT pk_members PRIMARY KEY (server_id, user_id),
	CONSTRAINT fk_members_server_id FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "members" VALUES(8388608,2,NULL,35,2,0,0,NULL,NULL,NULL,1,0,0,1,1);
INSERT INTO "members" VALUES(8388608,3,'第3の_player',20,1,0,0,'ja',NULL,NULL,1,1,0,1,1);
CREATE TABLE notes (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	CONSTRAINT pk_notes PRIMARY KEY (name)
);
CREATE TABLE outages (
	stop BIGINT NOT NULL, 
	start BIGINT NOT NULL, 
	CONSTRAINT pk_outages PRIMARY KEY (stop)
);
INSERT INTO "outages" VALUES(1799100000,1799090000);
CREATE TABLE pings (
	mark TEXT NOT NULL,
	at BIGINT NOT NULL,
	CONSTRAINT pk_pings PRIMARY KEY (mark)
);
INSERT INTO "pings" VALUES('93f5dd14fbc1ea329806fde72ab804ab',1799197215);
CREATE TABLE plays (
	id INTEGER NOT NULL,
	round_id INTEGER NOT NULL,
	user_id BIGINT NOT NULL,
	server_id BIGINT,
	tries BIGINT NOT NULL,
	hints BIGINT NOT NULL,
	solved_at BIGINT,
	gave_up_at BIGINT, shared BOOLEAN DEFAULT 0 NOT NULL, points BIGINT DEFAULT '0' NOT NULL, hinted TEXT DEFAULT '' NOT NULL, hinted_at BIGINT, rating DOUBLE, receipts TEXT DEFAULT '' NOT NULL, ways BIGINT DEFAULT '0' NOT NULL, seen_ms BIGINT, took_ms BIGINT,
	CONSTRAINT pk_plays PRIMARY KEY (id),
	CONSTRAINT fk_plays_round_id FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE,
	CONSTRAINT uq_plays_round_id_user_id UNIQUE (round_id, user_id)
);
INSERT INTO "plays" VALUES(1,1,2,8388608,1,1,1799020806,NULL,0,15,'|',NULL,NULL,'',1,NULL,NULL);
INSERT INTO "plays" VALUES(2,2,3,8388608,2,0,1799197216,NULL,0,20,'',NULL,NULL,'5be0c1d2',1,NULL,NULL);
CREATE TABLE "posts" (
	id INTEGER NOT NULL,
	round_id INTEGER NOT NULL,
	purpose TEXT NOT NULL,
	server_id BIGINT NOT NULL,
	channel_id BIGINT NOT NULL,
	due_at BIGINT,
	claims BIGINT NOT NULL,
	first_claimed_at BIGINT,
	last_claimed_at BIGINT,
	message_id BIGINT,
	held BOOLEAN NOT NULL,
	stale BOOLEAN NOT NULL,
	user_id BIGINT DEFAULT '0' NOT NULL, is_public BOOLEAN DEFAULT 0 NOT NULL, rests_until BIGINT,
	CONSTRAINT pk_posts PRIMARY KEY (id),
	CONSTRAINT fk_posts_round_id FOREIGN KEY(round_id) REFERENCES rounds (id) ON DELETE CASCADE,
	CONSTRAINT uq_posts_round_id_purpose_user_id UNIQUE (round_id, purpose, user_id)
);
INSERT INTO "posts" VALUES(1,1,'puzzle',8388608,77,NULL,1,1799020805,1799020805,1589433203926499343,0,0,0,0,NULL);
INSERT INTO "posts" VALUES(2,1,'reveal',8388608,77,NULL,1,1799197214,1799197214,1590173114921123859,0,0,0,0,NULL);
INSERT INTO "posts" VALUES(3,1,'count',8388608,77,NULL,0,1799020808,1799020808,NULL,0,0,0,0,NULL);
INSERT INTO "posts" VALUES(4,2,'puzzle',8388608,77,NULL,1,1799197214,1799197214,1590173115005009940,0,0,0,0,NULL);
INSERT INTO "posts" VALUES(5,2,'reveal',8388608,77,1799280000,0,NULL,NULL,NULL,0,0,0,0,NULL);
INSERT INTO "posts" VALUES(6,2,'count',8388608,77,1799197218,0,NULL,NULL,NULL,0,1,0,0,NULL);
INSERT INTO "posts" VALUES(7,3,'puzzle',8388608,77,NULL,1,1799197214,1799197214,1590173115915173911,0,0,0,0,NULL);
INSERT INTO "posts" VALUES(8,3,'reveal',8388608,77,1799240414,0,NULL,NULL,NULL,0,0,0,0,NULL);
INSERT INTO "posts" VALUES(9,3,'count',8388608,77,NULL,0,NULL,NULL,NULL,0,0,0,0,NULL);
INSERT INTO "posts" VALUES(10,5,'puzzle',8388608,77,1799197220,0,NULL,NULL,NULL,0,0,0,0,NULL);
INSERT INTO "posts" VALUES(11,5,'reveal',8388608,77,1799197280,0,NULL,NULL,NULL,0,0,0,0,NULL);
INSERT INTO "posts" VALUES(12,6,'puzzle',8388608,77,1799197285,0,NULL,NULL,NULL,0,0,0,0,NULL);
INSERT INTO "posts" VALUES(13,6,'reveal',8388608,77,1799197345,0,NULL,NULL,NULL,0,0,0,0,NULL);
INSERT INTO "posts" VALUES(14,6,'podium',8388608,77,1799197350,0,NULL,NULL,NULL,0,0,0,0,NULL);
INSERT INTO "posts" VALUES(15,3,'reminder',8388608,77,1799233214,0,NULL,NULL,NULL,0,0,3,0,NULL);
INSERT INTO "posts" VALUES(16,2,'reminder',8388608,77,1799272800,0,NULL,NULL,NULL,0,0,3,0,NULL);
INSERT INTO "posts" VALUES(17,7,'puzzle',8388608,77,NULL,1,1799197215,1799197215,1590173120000000001,0,0,0,1,NULL);
INSERT INTO "posts" VALUES(18,7,'reveal',8388608,77,1799283616,0,NULL,NULL,NULL,0,0,0,0,NULL);
INSERT INTO "posts" VALUES(19,7,'count',8388608,77,NULL,0,NULL,NULL,NULL,0,0,0,0,NULL);
INSERT INTO "posts" VALUES(20,9,'puzzle',8388608,77,NULL,1,NULL,NULL,1590000000000000009,0,0,0,0,NULL);
CREATE TABLE queued (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	schedule_id INTEGER NOT NULL,
	author_id BIGINT,
	kind TEXT NOT NULL,
	puzzle TEXT NOT NULL,
	level TEXT NOT NULL,
	score DOUBLE NOT NULL,
	CONSTRAINT fk_queued_schedule_id FOREIGN KEY(schedule_id) REFERENCES schedules (id) ON DELETE CASCADE
);
INSERT INTO "queued" VALUES(1,1,3,'make10','1,2,3,6=10;wAS','easy',0.2);
CREATE TABLE remnants (
	server_id BIGINT NOT NULL,
	puzzle TEXT NOT NULL,
	mark TEXT NOT NULL,
	tries BIGINT NOT NULL,
	hints BIGINT NOT NULL,
	hinted TEXT NOT NULL,
	is_author BOOLEAN NOT NULL, seen_ms BIGINT,
	CONSTRAINT pk_remnants PRIMARY KEY (server_id, puzzle, mark),
	CONSTRAINT fk_remnants_server_id FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "remnants" VALUES(8388608,'0,2,3,4=10;','86f00b2deaf02762707da6c0507f28b6',0,2,'',0,NULL);
CREATE TABLE rounds (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	mode TEXT NOT NULL,
	server_id BIGINT,
	channel_id BIGINT,
	schedule_id INTEGER,
	day BIGINT,
	race_id BIGINT,
	owner_id BIGINT,
	asked_kind TEXT,
	asked_level TEXT,
	number BIGINT NOT NULL,
	kind TEXT NOT NULL,
	puzzle TEXT NOT NULL,
	level TEXT NOT NULL,
	score DOUBLE NOT NULL,
	opens_at BIGINT NOT NULL,
	closes_at BIGINT,
	until_next BOOLEAN NOT NULL,
	excused BOOLEAN NOT NULL, solvers BIGINT DEFAULT '0' NOT NULL, lost_seconds BIGINT DEFAULT '0' NOT NULL, locale TEXT, author_id BIGINT, opponent_id BIGINT, source_id BIGINT, stamp TEXT, shown_ms BIGINT,
	CONSTRAINT fk_rounds_schedule_id FOREIGN KEY(schedule_id) REFERENCES schedules (id) ON DELETE CASCADE,
	CONSTRAINT fk_rounds_server_id FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE,
	CONSTRAINT uq_rounds_schedule_id_day UNIQUE (schedule_id, day)
);
INSERT INTO "rounds" VALUES(1,'daily',8388608,77,1,739986,NULL,NULL,NULL,NULL,1,'matchstick','9-6=0;m1c4','easy',0.1,1799020804,1799193600,1,1,1,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(2,'daily',8388608,77,1,739987,NULL,NULL,NULL,NULL,2,'matchstick','0+3=5;m1c4','easy',0.1,1799193600,1799280000,1,1,1,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(3,'timed-daily',8388608,77,2,739987,NULL,NULL,NULL,NULL,1,'make10','0,2,3,4=10;','medium',0.284,1799197214,1799240414,0,0,0,40,'en-GB',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(4,'practice',NULL,NULL,NULL,NULL,NULL,2,'make10',NULL,1,'make10','1,2,2,9=10;','easy',0.007,1799197215,NULL,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(5,'race',8388608,77,NULL,NULL,5,NULL,NULL,NULL,1,'matchstick','7-8=7;m1c4','easy',0.19,1799197220,1799197280,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(6,'race',8388608,77,NULL,NULL,5,NULL,NULL,NULL,2,'make10','2,6,7,7=10;','easy',0.153,1799197285,1799197345,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "rounds" VALUES(7,'duel',8388608,77,NULL,NULL,NULL,NULL,NULL,NULL,1,'24','3,3,8,8=24;','expert',0.9,1799197215,1799283616,0,0,0,0,'en-US',3,2,NULL,'pQHm',NULL);
INSERT INTO "rounds" VALUES(8,'replay',NULL,NULL,NULL,NULL,NULL,2,NULL,NULL,1,'matchstick','9-6=0;m1c4','easy',0.1,1799197216,NULL,0,0,0,0,NULL,NULL,NULL,1,'w8Qn',NULL);
INSERT INTO "rounds" VALUES(9,'today-post',8388608,77,3,739987,NULL,NULL,NULL,NULL,37,'matchstick','6+4=4;m1c4','easy',0.1,1799193600,1799283600,0,0,1,0,NULL,NULL,NULL,NULL,'Td9x',NULL);
CREATE TABLE runs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	stamp TEXT NOT NULL,
	mode TEXT NOT NULL,
	kind TEXT NOT NULL,
	user_id BIGINT NOT NULL,
	seven BIGINT NOT NULL,
	opens_at BIGINT NOT NULL,
	closes_at BIGINT NOT NULL,
	to_beat BIGINT NOT NULL,
	score BIGINT NOT NULL,
	server_id BIGINT,
	bout_id BIGINT,
	number BIGINT,
	legs JSON NOT NULL,
	shared BOOLEAN NOT NULL, active_ms BIGINT DEFAULT '0' NOT NULL, hides_clock BOOLEAN DEFAULT 0 NOT NULL,
	CONSTRAINT fk_runs_server_id FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE SET NULL,
	CONSTRAINT fk_runs_bout_id FOREIGN KEY(bout_id) REFERENCES bouts (id) ON DELETE CASCADE,
	CONSTRAINT uq_runs_user_id_number UNIQUE (user_id, number),
	CONSTRAINT uq_runs_bout_id_user_id UNIQUE (bout_id, user_id)
);
INSERT INTO "runs" VALUES(1,'Rn1x','today','variety',2,4,1799110800,1799110861,0,3,8388608,NULL,36,'[[["matchstick", "6+4=4;m1c4", "easy", 0.1], {"tries": 1, "solved_at": 1799110820, "seen_ms": 1799110811000, "took_ms": 9000}], [["make10", "1,2,3,4=10;", "easy", 0.1], {"tries": 1, "solved_at": 1799110840, "seen_ms": 1799110831000, "took_ms": 9000}], [["24", "4,4,10,10=24;", "expert", 0.9], {"tries": 1, "solved_at": 1799110860, "seen_ms": 1799110851000, "took_ms": 9000}]]',0,0,0);
INSERT INTO "runs" VALUES(2,'Rn2x','sprint','make10',2,4,1799111690,1799111872,0,1,8388608,NULL,NULL,'[[["make10", "1,2,3,4=10;", "easy", 0.1], {"tries": 1, "solved_at": 1799111700, "seen_ms": 1799111691000, "took_ms": 9000}], [["make10", "2,6,7,7=10;", "easy", 0.153], {"seen_ms": 1799111700000}]]',0,0,0);
INSERT INTO "runs" VALUES(3,'Rn3x','scored-today','variety',2,4,1799197191,1799283600,0,1,8388608,NULL,37,'[[["matchstick", "6+4=4;m1c4", "easy", 0.1], {"tries": 1, "solved_at": 1799197200, "seen_ms": 1799197191000, "took_ms": 9000}], [["make10", "1,2,3,4=10;", "easy", 0.1], {"hints": 1, "seen_ms": 1799197200000, "hinted": "0*1|"}], [["24", "4,4,10,10=24;", "expert", 0.9], {}]]',0,1799197200000,0);
INSERT INTO "runs" VALUES(4,'Rn4x','bout','24',3,4,1799196690,1799196701,0,1,8388608,1,NULL,'[[["24", "4,4,10,10=24;", "expert", 0.9], {"tries": 1, "solved_at": 1799196700, "seen_ms": 1799196691000, "took_ms": 9000}]]',0,0,0);
INSERT INTO "runs" VALUES(5,'Rn5x','bout','24',2,4,1799196690,1799283600,0,0,8388608,1,NULL,'[[["24", "4,4,10,10=24;", "expert", 0.9], {}]]',0,0,0);
INSERT INTO "runs" VALUES(6,'Rn6x','bout','24',2,4,1799110090,1799110104,0,1,8388608,2,NULL,'[[["24", "3,3,8,8=24;", "expert", 0.9], {"tries": 1, "solved_at": 1799110100, "seen_ms": 1799110091000, "took_ms": 9000}]]',0,0,0);
INSERT INTO "runs" VALUES(7,'Rn7x','bout','24',-2,4,1799110090,1799110104,0,1,8388608,2,NULL,'[[["24", "3,3,8,8=24;", "expert", 0.9], {"tries": 1, "solved_at": 1799110103, "seen_ms": 1799110091000, "took_ms": 12000}]]',0,0,0);
INSERT INTO "runs" VALUES(8,'Rn8x','today','variety',-655214049009135135,4,1799197191,1799283600,0,1,NULL,NULL,37,'[[["matchstick", "6+4=4;m1c4", "easy", 0.1], {"tries": 1, "solved_at": 1799197200, "seen_ms": 1799197191000, "took_ms": 9000}], [["make10", "1,2,3,4=10;", "easy", 0.1], {"hints": 1, "seen_ms": 1799197200000, "hinted": "0*1|"}], [["24", "4,4,10,10=24;", "expert", 0.9], {}]]',0,0,0);
INSERT INTO "runs" VALUES(9,'Rn9x','bout-of-three','mixed',2,4,1799196090,1799196141,0,2,8388608,3,NULL,'[[["matchstick", "9+8=10;m1c4", "easy", 0.2], {"tries": 1, "solved_at": 1799196100, "seen_ms": 1799196091000, "took_ms": 9000, "answer": "9+9=18"}], [["make10", "2,4,6,6=10;", "medium", 0.3], {"tries": 1, "solved_at": 1799196120, "seen_ms": 1799196111000, "took_ms": 9000, "answer": "(6-4)*2+6"}], [["matchstick", "428=33;m1o4", "hard", 0.6], {"gave_up_at": 1799196140, "seen_ms": 1799196131000, "took_ms": 9000}]]',0,0,0);
INSERT INTO "runs" VALUES(10,'Rn10','bout-of-three','mixed',3,4,1799196090,1799196141,0,1,8388608,3,NULL,'[[["matchstick", "9+8=10;m1c4", "easy", 0.2], {"tries": 1, "solved_at": 1799196100, "seen_ms": 1799196092000, "took_ms": 8000, "answer": "9+9=18"}], [["make10", "2,4,6,6=10;", "medium", 0.3], {"gave_up_at": 1799196120, "seen_ms": 1799196112000, "took_ms": 8000}], [["matchstick", "428=33;m1o4", "hard", 0.6], {"gave_up_at": 1799196140, "seen_ms": 1799196132000, "took_ms": 8000}]]',0,0,0);
CREATE TABLE schedules (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	server_id BIGINT NOT NULL,
	channel_id BIGINT NOT NULL,
	admin_id BIGINT,
	kind TEXT NOT NULL,
	difficulty TEXT NOT NULL,
	minute BIGINT NOT NULL,
	zone TEXT NOT NULL,
	days BIGINT NOT NULL,
	open_minutes BIGINT,
	role_id BIGINT,
	thread BOOLEAN NOT NULL,
	state TEXT NOT NULL,
	fault TEXT,
	next_at BIGINT,
	next_day BIGINT,
	last_at BIGINT,
	last_day BIGINT,
	rounds BIGINT NOT NULL, locale TEXT, next_puzzle TEXT, next_kind TEXT, next_level TEXT, next_score DOUBLE, number BIGINT DEFAULT '0' NOT NULL, next_is_shared BOOLEAN DEFAULT 1 NOT NULL, numbers JSON DEFAULT '{}' NOT NULL, clock BOOLEAN DEFAULT 0 NOT NULL, freezes_after BIGINT DEFAULT '0' NOT NULL,
	CONSTRAINT fk_schedules_server_id FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "schedules" VALUES(1,8388608,77,1,'matchstick','easy',540,'Asia/Tokyo',127,NULL,NULL,0,'active',NULL,1799280000,739988,1799193600,739987,2,NULL,'1+2=2;m1c4','matchstick','easy',0.1,1,1,'{"matchstick": 2}',0,1);
INSERT INTO "schedules" VALUES(2,8388608,77,1,'make10','adaptive',1290,'Asia/Tokyo',31,720,NULL,0,'active',NULL,1799325000,739988,1799238600,739987,1,'en-GB','1,3,3,3=10;','make10','medium',0.254,2,1,'{"make10": 1}',1,0);
INSERT INTO "schedules" VALUES(3,8388608,77,1,'today','medium',0,'UTC',127,NULL,NULL,0,'active',NULL,1799280000,739988,1799193600,739987,1,'en-US',NULL,NULL,NULL,NULL,3,1,'{}',0,0);
CREATE TABLE servers (
	id BIGINT NOT NULL,
	language TEXT,
	seven BIGINT NOT NULL,
	zone TEXT,
	left_at BIGINT, greeted BOOLEAN DEFAULT 0 NOT NULL, recaps BOOLEAN DEFAULT 1 NOT NULL, winner_role_id BIGINT, recapped_until BIGINT, recap_at BIGINT, week_starts JSON DEFAULT '{}' NOT NULL, tied_until BIGINT,
	CONSTRAINT pk_servers PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES(8388608,NULL,4,'Asia/Tokyo',NULL,1,1,501,NULL,1,'{}',NULL);
CREATE INDEX ix_schedules_next_at ON schedules (next_at);
CREATE INDEX ix_schedules_server_id ON schedules (server_id);
CREATE INDEX ix_rounds_channel_id_puzzle ON rounds (channel_id, puzzle);
CREATE INDEX ix_rounds_owner_id ON rounds (owner_id);
CREATE INDEX ix_rounds_race_id ON rounds (race_id);
CREATE INDEX ix_rounds_server_id_closes_at ON rounds (server_id, closes_at);
CREATE INDEX ix_plays_server_id_solved_at ON plays (server_id, solved_at);
CREATE INDEX ix_rounds_closes_at ON rounds (closes_at);
CREATE INDEX ix_rounds_streaks ON rounds (schedule_id, closes_at, excused, solvers, id);
CREATE INDEX ix_plays_streaks ON plays (user_id, server_id, solved_at, round_id);
CREATE INDEX ix_members_user_id ON members (user_id);
CREATE INDEX ix_servers_recap_at ON servers (recap_at);
CREATE INDEX ix_rounds_author_id ON rounds (author_id) WHERE author_id IS NOT NULL;
CREATE INDEX ix_rounds_opponent_id ON rounds (opponent_id) WHERE opponent_id IS NOT NULL;
CREATE INDEX ix_posts_due_at ON posts (due_at);
CREATE INDEX ix_queued_schedule_id ON queued (schedule_id);
CREATE INDEX ix_queued_author_id ON queued (author_id);
CREATE INDEX ix_queued_puzzle_schedule_id ON queued (puzzle, schedule_id);
CREATE INDEX ix_plays_checkpoints ON plays (user_id, solved_at, round_id, rating) WHERE rating IS NOT NULL;
CREATE INDEX ix_bouts_author_id ON bouts (author_id);
CREATE INDEX ix_bouts_opponent_id ON bouts (opponent_id);
CREATE INDEX ix_runs_bests ON runs (server_id, mode, kind, user_id, score);
CREATE INDEX ix_runs_closes_at ON runs (closes_at);
CREATE INDEX ix_runs_user_id_closes_at ON runs (user_id, closes_at);
CREATE INDEX ix_calendars_remind_at ON calendars (remind_at);
CREATE INDEX ix_day_scores_user_id ON day_scores (user_id);
CREATE INDEX ix_bouts_look_at ON bouts (look_at) WHERE look_at IS NOT NULL;
CREATE INDEX ix_runs_number ON runs (number) WHERE number IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('schedules',3);
INSERT INTO "sqlite_sequence" VALUES('rounds',9);
INSERT INTO "sqlite_sequence" VALUES('queued',1);
INSERT INTO "sqlite_sequence" VALUES('bouts',3);
INSERT INTO "sqlite_sequence" VALUES('runs',10);
COMMIT;
