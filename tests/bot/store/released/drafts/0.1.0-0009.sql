BEGIN TRANSACTION;
CREATE TABLE accounts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	slack_user_id TEXT NOT NULL, 
	channel_id TEXT, 
	slack_settings TEXT, 
	settings TEXT NOT NULL, 
	vips_added TEXT NOT NULL, 
	vips_removed TEXT NOT NULL, 
	paused BOOLEAN NOT NULL, 
	active_at DATETIME NOT NULL, 
	last_slot DATETIME NOT NULL, 
	digest_wanted VARCHAR(32), 
	digest_wanted_at DATETIME, 
	digest_drafting_since DATETIME, 
	tidied_at DATETIME NOT NULL, 
	home_opened_at DATETIME, 
	home_changes INTEGER NOT NULL, 
	home_drawn INTEGER NOT NULL, private_stated TEXT DEFAULT '[]' NOT NULL, private_kept TEXT DEFAULT '[]' NOT NULL, read_in_zone TEXT, paused_until DATETIME, reader_missed_at DATETIME, 
	CONSTRAINT uq_accounts_slack_user_id UNIQUE (slack_user_id)
);
INSERT INTO "accounts" VALUES(1,'U0INES','DU0INES','{"name":"Ines Marlow","timezone":"America/Chicago"}','{}','[]','[]',0,'2026-03-03 16:00:06.000000','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',NULL,15,0,'[]','[]','America/Chicago',NULL,NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0009');
CREATE TABLE appointments (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	mailbox_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	organizer TEXT NOT NULL, 
	event TEXT NOT NULL, 
	told_at DATETIME NOT NULL, 
	wanted BOOLEAN NOT NULL, 
	on_calendar BOOLEAN NOT NULL, 
	clashes BOOLEAN NOT NULL, 
	due_at DATETIME, series_key TEXT, proposed TEXT, announce BOOLEAN DEFAULT 0 NOT NULL, unwritten BOOLEAN DEFAULT 0 NOT NULL, clashing_dates TEXT DEFAULT '[]' NOT NULL, rsvps TEXT DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_appointments PRIMARY KEY (id), 
	CONSTRAINT fk_appointments_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_appointments_mailbox_id FOREIGN KEY(mailbox_id) REFERENCES mailboxes (id) ON DELETE CASCADE, 
	CONSTRAINT uq_appointments_mailbox_id_key UNIQUE (mailbox_id, "key")
);
INSERT INTO "appointments" VALUES(1,1,1,'579915aa26f3951e9f2874bdffbba8383a922afb3db7691045e8be0efa1485ad','wren@lanternworks.example','{"title":"Press check","start":"2026-03-05T16:00:00Z","end":"2026-03-05T17:00:00Z","all_day":false,"location":"Dock 4","uid":"press-check@lanternworks.example","sequence":0,"cancelled":false,"floating":false,"series":null,"occurrence":null,"onwards":false,"organizer":"wren@lanternworks.example","exceptions":[],"secrets":[],"guests":[],"notes":""}','2026-03-03 16:00:00.000000',0,0,1,NULL,NULL,NULL,0,0,'[]','[]');
CREATE TABLE audit (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	actor VARCHAR(32) NOT NULL, 
	action TEXT NOT NULL, 
	item_id INTEGER, 
	detail TEXT NOT NULL, 
	CONSTRAINT pk_audit PRIMARY KEY (id), 
	CONSTRAINT fk_audit_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_audit_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE
);
INSERT INTO "audit" VALUES(1,1,'2026-03-03 16:00:00.000000','owner','connect',NULL,'{"mailbox_id":1}');
INSERT INTO "audit" VALUES(2,1,'2026-03-03 16:00:00.000000','owner','wrote_in_gmail',1,'{"was":"closed","now":"waiting"}');
INSERT INTO "audit" VALUES(3,1,'2026-03-03 16:00:00.000000','bot','verdict',2,'{"score":71,"category":"important"}');
INSERT INTO "audit" VALUES(4,1,'2026-03-03 16:00:00.000000','bot','new_mail',2,'{"was":"closed","now":"pending"}');
INSERT INTO "audit" VALUES(5,1,'2026-03-03 16:00:00.000000','bot','verdict',3,'{"score":72,"category":"important"}');
INSERT INTO "audit" VALUES(6,1,'2026-03-03 16:00:00.000000','bot','new_mail',3,'{"was":"closed","now":"pending"}');
INSERT INTO "audit" VALUES(7,1,'2026-03-03 16:00:00.000000','bot','verdict',4,'{"score":63,"category":"routine"}');
INSERT INTO "audit" VALUES(8,1,'2026-03-03 16:00:00.000000','bot','new_mail',4,'{"was":"closed","now":"pending"}');
INSERT INTO "audit" VALUES(9,1,'2026-03-03 16:00:00.000000','bot','verdict',5,'{"score":30,"category":"low"}');
INSERT INTO "audit" VALUES(10,1,'2026-03-03 16:00:00.000000','bot','new_mail',5,'{"was":"closed","now":"pending"}');
INSERT INTO "audit" VALUES(11,1,'2026-03-03 16:00:00.000000','bot','verdict',6,'{"score":58,"category":"routine"}');
INSERT INTO "audit" VALUES(12,1,'2026-03-03 16:00:00.000000','bot','new_mail',6,'{"was":"closed","now":"pending"}');
INSERT INTO "audit" VALUES(13,1,'2026-03-03 16:00:00.000000','bot','learned_history',NULL,'{"mailbox_id":1}');
INSERT INTO "audit" VALUES(14,1,'2026-03-03 16:00:00.000000','bot','verdict',6,'{"score":71,"category":"important"}');
INSERT INTO "audit" VALUES(15,1,'2026-03-03 16:00:00.000000','bot','draft',3,'{"failed":false}');
INSERT INTO "audit" VALUES(16,1,'2026-03-03 16:00:00.000000','bot','draft',2,'{"failed":false}');
INSERT INTO "audit" VALUES(17,1,'2026-03-03 16:00:00.000000','bot','draft',4,'{"failed":false}');
INSERT INTO "audit" VALUES(18,1,'2026-03-03 16:00:00.000000','bot','draft',6,'{"failed":false}');
INSERT INTO "audit" VALUES(19,1,'2026-03-03 16:00:00.000000','bot','digest',2,'{"section":"needs_you","post_id":1}');
INSERT INTO "audit" VALUES(20,1,'2026-03-03 16:00:00.000000','bot','digest',3,'{"section":"needs_you","post_id":1}');
INSERT INTO "audit" VALUES(21,1,'2026-03-03 16:00:00.000000','bot','digest',4,'{"section":"needs_you","post_id":1}');
INSERT INTO "audit" VALUES(22,1,'2026-03-03 16:00:00.000000','bot','digest',5,'{"section":"to_know","post_id":1}');
INSERT INTO "audit" VALUES(23,1,'2026-03-03 16:00:00.000000','bot','digest',6,'{"section":"needs_you","post_id":1}');
CREATE TABLE connect_links (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	state_hash TEXT NOT NULL, 
	sealed_secrets TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	used BOOLEAN NOT NULL, 
	address TEXT, 
	sealed_token TEXT, 
	code_hash TEXT, 
	wrong_codes INTEGER NOT NULL, 
	CONSTRAINT pk_connect_links PRIMARY KEY (id), 
	CONSTRAINT fk_connect_links_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_connect_links_state_hash UNIQUE (state_hash)
);
CREATE TABLE corrections (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	mailbox_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	correction TEXT NOT NULL, 
	CONSTRAINT pk_corrections PRIMARY KEY (id), 
	CONSTRAINT fk_corrections_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_corrections_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE, 
	CONSTRAINT fk_corrections_mailbox_id FOREIGN KEY(mailbox_id) REFERENCES mailboxes (id) ON DELETE CASCADE
);
CREATE TABLE drafts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	mailbox_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	draft TEXT NOT NULL, 
	changed_at DATETIME NOT NULL, 
	revision INTEGER NOT NULL, 
	seen TEXT NOT NULL, 
	notice TEXT, 
	discarded BOOLEAN NOT NULL, 
	CONSTRAINT fk_drafts_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_drafts_mailbox_id FOREIGN KEY(mailbox_id) REFERENCES mailboxes (id) ON DELETE CASCADE
);
INSERT INTO "drafts" VALUES(1,1,1,'V0000000001','{"outgoing":{"envelope":{"sender":{"email":"ines@quarry.example","name":""},"to":[{"email":"wren@lanternworks.example","name":""}],"cc":[],"subject":"Tour","in_reply_to":"","references":[],"caution":"","reply_to":[],"bcc":[]},"text":"","thread_id":null,"not_before":null,"signature":null,"quoted":null,"originals":[],"files":[],"rsvp":null,"slots":[],"change":{"key":"8e23bd1e93e7b28785755ae9d7514b04","before":null,"after":{"id":"49c2bec2611a8d21d3b7ad44da2fc54b","event":{"title":"Tour","start":"2026-03-06T16:00:00Z","end":"2026-03-06T17:00:00Z","all_day":false,"location":"","uid":"","sequence":0,"cancelled":false,"floating":false,"series":null,"occurrence":null,"onwards":false,"organizer":"","exceptions":[],"secrets":[],"guests":[],"notes":""},"guests":["wren@lanternworks.example"],"is_private":false,"is_free":false,"has_video":false,"is_own":true},"notes":""}},"words":"","subject":"Tour","forward":null,"occurrence":null,"heard":{}}','2026-03-03 16:00:04.000000',374728,'[]',NULL,0);
INSERT INTO "drafts" VALUES(2,1,1,'1772553606.000000.674b911a68acf7cadc43458680dab3cd','{"outgoing":{"envelope":{"sender":{"email":"ines@quarry.example","name":"Ines Marlow"},"to":[{"email":"wren@lanternworks.example","name":"Wren Adeyemi"}],"cc":[],"subject":"Lunch is off","in_reply_to":"","references":[],"caution":"","reply_to":[],"bcc":[]},"text":"Lunch is off.\n\nInes Marlow\nQuarry Studio","thread_id":null,"not_before":null,"signature":null,"quoted":null,"originals":[],"files":[],"rsvp":null,"slots":[],"change":null},"words":"Lunch is off.","subject":"Lunch is off","forward":null,"occurrence":null,"heard":{}}','2026-03-03 16:00:06.000000',844634,'[]',NULL,0);
CREATE TABLE entries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	post_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	section VARCHAR(32) NOT NULL, 
	new BOOLEAN NOT NULL, 
	rank INTEGER NOT NULL, 
	archived BOOLEAN NOT NULL, last_at DATETIME, heading VARCHAR(32), 
	CONSTRAINT fk_entries_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_entries_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE, 
	CONSTRAINT fk_entries_post_id FOREIGN KEY(post_id) REFERENCES posts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_entries_post_id_item_id UNIQUE (post_id, item_id)
);
INSERT INTO "entries" VALUES(1,1,1,2,'needs_you',1,271,0,'2026-03-03 16:00:00.000000',NULL);
INSERT INTO "entries" VALUES(2,1,1,3,'needs_you',1,272,0,'2026-03-03 16:00:00.000000',NULL);
INSERT INTO "entries" VALUES(3,1,1,4,'needs_you',1,263,0,'2026-03-03 16:00:00.000000',NULL);
INSERT INTO "entries" VALUES(4,1,1,5,'to_know',1,10,0,'2026-03-03 16:00:00.000000',NULL);
INSERT INTO "entries" VALUES(5,1,1,6,'needs_you',1,271,0,'2026-03-03 16:00:00.000000',NULL);
CREATE TABLE "examples" (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	mailbox_id INTEGER NOT NULL, 
	remote_id TEXT NOT NULL, 
	recipient TEXT NOT NULL, 
	written_at DATETIME NOT NULL, 
	example TEXT NOT NULL, 
	stored_at DATETIME, 
	CONSTRAINT pk_examples PRIMARY KEY (id), 
	CONSTRAINT fk_examples_mailbox_id FOREIGN KEY(mailbox_id) REFERENCES mailboxes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_examples_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_examples_mailbox_id_remote_id UNIQUE (mailbox_id, remote_id)
);
INSERT INTO "examples" VALUES(1,1,1,'15efd911c0000001','wren@lanternworks.example','2026-03-03 16:00:00.000000','{"recipients":["wren@lanternworks.example"],"text":"Wren, I''ll print them by Friday. Are they fine?","written_at":"2026-03-03T16:00:00Z","edited":false,"private":false,"labels":["sent"],"bucket":"client","style":{"greeting":"{name},","sign_off":"","words":9,"formality":0.5,"language":"en"}}','2026-03-03 16:00:00.000000');
CREATE TABLE file_pieces (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	file_id INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_file_pieces PRIMARY KEY (id), 
	CONSTRAINT uq_file_pieces_file_id_start UNIQUE (file_id, start), 
	CONSTRAINT fk_file_pieces_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_file_pieces_file_id FOREIGN KEY(file_id) REFERENCES files (id) ON DELETE CASCADE
);
CREATE TABLE files (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	item_id INTEGER, 
	draft_id INTEGER, 
	file TEXT NOT NULL, 
	added_at DATETIME NOT NULL, 
	due_at DATETIME, 
	claim INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	trouble VARCHAR(32), 
	cause TEXT NOT NULL, 
	name TEXT NOT NULL, 
	content_type TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	CONSTRAINT fk_files_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_files_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE, 
	CONSTRAINT fk_files_draft_id FOREIGN KEY(draft_id) REFERENCES drafts (id) ON DELETE CASCADE
);
CREATE TABLE "items" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	mailbox_id INTEGER NOT NULL, 
	thread_id TEXT NOT NULL, 
	state VARCHAR(32) NOT NULL, 
	outcome VARCHAR(32), 
	revision INTEGER NOT NULL, 
	valid_from INTEGER NOT NULL, 
	verdict TEXT NOT NULL, 
	gist TEXT NOT NULL, 
	reply TEXT, 
	section VARCHAR(32) NOT NULL, 
	needs_reply BOOLEAN NOT NULL, 
	recommendation VARCHAR(32) NOT NULL, 
	score INTEGER NOT NULL, 
	category VARCHAR(32), 
	search_text TEXT NOT NULL, 
	event_key TEXT, 
	seen TEXT NOT NULL, 
	last_at DATETIME NOT NULL, 
	in_inbox BOOLEAN NOT NULL, 
	pinned BOOLEAN NOT NULL, 
	muted BOOLEAN NOT NULL, 
	expired BOOLEAN NOT NULL, 
	news_at DATETIME, 
	remind_at DATETIME, 
	alert VARCHAR(32), 
	arrived_at DATETIME, 
	wake_at DATETIME, 
	revisit_at DATETIME, 
	labels TEXT NOT NULL, 
	label_at DATETIME, 
	inbox_change VARCHAR(32), 
	archived_ids TEXT NOT NULL, 
	reading TEXT, 
	reading_at DATETIME, 
	classified_at DATETIME, 
	classified_id TEXT NOT NULL, 
	draft_at DATETIME, 
	model_note TEXT NOT NULL, 
	summary TEXT, 
	strand TEXT DEFAULT '[]' NOT NULL, 
	dormant BOOLEAN DEFAULT 0 NOT NULL, 
	failed_readings INTEGER DEFAULT '0' NOT NULL, notice TEXT, sounded TEXT, waiting_on TEXT DEFAULT '[]' NOT NULL, filed_under TEXT DEFAULT '[]' NOT NULL, awaits_calendar BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT fk_items_mailbox_id FOREIGN KEY(mailbox_id) REFERENCES mailboxes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_items_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
INSERT INTO "items" VALUES(1,1,1,'15efd911c0000001','waiting','answered_in_gmail',648180,648180,'{"signals":[{"name":"sender","points":30,"why":"VIP"},{"name":"urgency","points":0,"why":"too early to follow up"},{"name":"relevance","points":12,"why":"your question"},{"name":"thread","points":0,"why":"a new thread"},{"name":"time","points":0,"why":"no deadline"}],"adjustments":[],"kind":"conversation","needs_reply":false,"can_reply":true,"recommendation":"wait","reasons":["too early to follow up"],"deadline":null,"warnings":[],"vip":true,"ask":"Are they fine?","about":"179888473122.16500.15293204438639538818@demo.example","other_asks":[],"review_at":"2026-03-04T10:00:00-06:00","features":{},"open_to_reading":false,"reason_kinds":["turn"]}','{"correspondent":{"email":"wren@lanternworks.example","name":"Wren Adeyemi"},"subject":"Proofs","excerpt":"Wren, I''ll print them by Friday. Are they fine?","background":null,"files":[],"errand":null,"since":null,"other_asks":[],"written_at":"2026-03-03T16:00:00Z","owner_wrote_last":true,"is_bounce":false,"bullets":[],"unsubscribe_url":"","unreadable":false,"expired":false}',NULL,'handled',0,'wait',42,NULL,'proofs wren adeyemi wren@lanternworks.example',NULL,'["15efd911c0000001"]','2026-03-03 16:00:00.000000',0,0,0,0,NULL,NULL,NULL,NULL,NULL,'2026-03-04 16:00:00.000000','[]',NULL,NULL,'[]',NULL,NULL,NULL,'',NULL,'',NULL,'["15efd911c0000001"]',0,0,NULL,NULL,'[]','[]',0);
INSERT INTO "items" VALUES(2,1,1,'15efd911c0000002','pending',NULL,477507,477506,'{"signals":[{"name":"sender","points":30,"why":"VIP"},{"name":"urgency","points":10,"why":"wants something, without hurry"},{"name":"relevance","points":20,"why":"asks you"},{"name":"thread","points":0,"why":"a new thread"},{"name":"time","points":0,"why":"no deadline"}],"adjustments":[{"name":"likelihood","points":9,"why":"a general estimate for mail of this form"},{"name":"floor","points":2,"why":"a VIP asks you"}],"kind":"conversation","needs_reply":true,"can_reply":true,"recommendation":"reply","reasons":["VIP","asks for an answer","asks you directly"],"deadline":null,"warnings":[],"vip":true,"ask":"Ines, may we use the second of the two layouts for the catalogue?","about":"179888473122.16500.15396783439706048823@demo.example","other_asks":[],"review_at":"2026-03-04T16:00:00Z","features":{"colleague":1.0,"sole_recipient":1.0,"personal":1.0,"greeted":1.0,"asked":1.0,"may_ask":1.0,"short_text":1.0,"long_text":0.092,"long_subject":0.197},"open_to_reading":true,"reason_kinds":["sender","model","turn"]}','{"correspondent":{"email":"tobias@quarry.example","name":"Tobias Renn"},"subject":"Layouts","excerpt":"Ines, may we use the second of the two layouts for the catalogue?","background":null,"files":[],"errand":null,"since":null,"other_asks":[],"written_at":"2026-03-03T16:00:00Z","owner_wrote_last":false,"is_bounce":false,"bullets":[],"unsubscribe_url":"","unreadable":false,"expired":false}','{"envelope":{"sender":{"email":"ines@quarry.example","name":"Ines Marlow"},"to":[{"email":"tobias@quarry.example","name":"Tobias Renn"}],"cc":[],"subject":"Re: Layouts","in_reply_to":"179888473122.16500.15396783439706048823@demo.example","references":["179888473122.16500.15396783439706048823@demo.example"],"caution":"","reply_to":[],"bcc":[]},"frame":{"greeting":"Tobias,","sign_off":"Best,\nInes","signature":"Ines Marlow\nQuarry Studio"},"answers":[{"words":"Thanks, I have your message and will get back to you on it.","source":"holding","frame":{"greeting":"Tobias,","sign_off":"Best,\nInes","signature":"Ines Marlow\nQuarry Studio"},"flags":[],"settles":false,"puts_off":true,"envelope":null,"typed_ts":"","quoting":"if_seen","rsvp":null,"slots":[],"clashes":[],"accepts":null,"is_unchecked":false,"not_before":null},{"words":"That is fine.","source":"model","frame":{"greeting":"Tobias,","sign_off":"Best,\nInes","signature":"Ines Marlow\nQuarry Studio"},"flags":[],"settles":true,"puts_off":false,"envelope":null,"typed_ts":"","quoting":"if_seen","rsvp":null,"slots":[],"clashes":[],"accepts":null,"is_unchecked":false,"not_before":null}],"picked":0,"typed_ts":"","model_asked":true,"wishes":[],"question":"","needs_no_reply":false,"note":"","earlier_blanks":[],"files":[],"quoted":{"attribution":"On Tue, 3 Mar 2026 at 10:00, Tobias Renn <tobias@quarry.example> wrote:","text":"Ines, may we use the second of the two layouts for the catalogue?"},"readers":["hello@quarry.example","ines@quarry.example","tobias@quarry.example"],"times":null,"availability":null}','needs_you',1,'reply',71,'important','layouts tobias renn tobias@quarry.example',NULL,'["15efd911c0000002"]','2026-03-03 16:00:00.000000',1,0,0,0,NULL,'2026-03-04 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',NULL,'2026-03-04 16:00:00.000000','["Triage/Important"]',NULL,NULL,'[]','{"kind":"conversation","urgency":"moderate","relevance":"relevant","asks_owner":true,"situation":"ordinary","reason":"asks for an answer","deadline":null,"warnings":[]}',NULL,'2026-03-03 16:00:00.000000','15efd911c0000002',NULL,'',NULL,'["15efd911c0000002"]',0,0,NULL,NULL,'[]','[]',0);
INSERT INTO "items" VALUES(3,1,1,'15efd911c0000003','pending',NULL,969243,969242,'{"signals":[{"name":"sender","points":30,"why":"VIP"},{"name":"urgency","points":10,"why":"wants something, without hurry"},{"name":"relevance","points":20,"why":"asks you"},{"name":"thread","points":0,"why":"a new thread"},{"name":"time","points":0,"why":"no deadline"}],"adjustments":[{"name":"likelihood","points":12,"why":"a general estimate for mail of this form"}],"kind":"conversation","needs_reply":true,"can_reply":true,"recommendation":"reply","reasons":["VIP","asks for an answer","asks you directly"],"deadline":null,"warnings":[],"vip":true,"ask":"Ines, may we use the second of the two layouts for the catalogue?","about":"179888473123.16500.17660138712059437365@demo.example","other_asks":[],"review_at":"2026-03-04T16:00:00Z","features":{"often_written_to":0.202,"lately_written_to":1.0,"two_way":0.333,"known_organisation":1.0,"sole_recipient":1.0,"personal":1.0,"greeted":1.0,"asked":1.0,"may_ask":1.0,"short_text":1.0,"long_text":0.092,"long_subject":0.197},"open_to_reading":true,"reason_kinds":["sender","model","turn"]}','{"correspondent":{"email":"wren@lanternworks.example","name":"Wren Adeyemi"},"subject":"Posters","excerpt":"Ines, may we use the second of the two layouts for the catalogue?","background":null,"files":[],"errand":null,"since":null,"other_asks":[],"written_at":"2026-03-03T16:00:00Z","owner_wrote_last":false,"is_bounce":false,"bullets":[],"unsubscribe_url":"","unreadable":false,"expired":false}','{"envelope":{"sender":{"email":"ines@quarry.example","name":"Ines Marlow"},"to":[{"email":"wren@lanternworks.example","name":"Wren Adeyemi"}],"cc":[],"subject":"Re: Posters","in_reply_to":"179888473123.16500.17660138712059437365@demo.example","references":["179888473123.16500.17660138712059437365@demo.example"],"caution":"","reply_to":[],"bcc":[]},"frame":{"greeting":"Wren,","sign_off":"Best,\nInes","signature":"Ines Marlow\nQuarry Studio"},"answers":[{"words":"Thanks, I have your message and will get back to you on it.","source":"holding","frame":{"greeting":"Wren,","sign_off":"Best,\nInes","signature":"Ines Marlow\nQuarry Studio"},"flags":[],"settles":false,"puts_off":true,"envelope":null,"typed_ts":"","quoting":"if_seen","rsvp":null,"slots":[],"clashes":[],"accepts":null,"is_unchecked":false,"not_before":null},{"words":"That is fine.","source":"model","frame":{"greeting":"Wren,","sign_off":"Best,\nInes","signature":"Ines Marlow\nQuarry Studio"},"flags":[],"settles":true,"puts_off":false,"envelope":null,"typed_ts":"","quoting":"if_seen","rsvp":null,"slots":[],"clashes":[],"accepts":null,"is_unchecked":false,"not_before":null}],"picked":0,"typed_ts":"","model_asked":true,"wishes":[],"question":"","needs_no_reply":false,"note":"","earlier_blanks":[],"files":[],"quoted":{"attribution":"On Tue, 3 Mar 2026 at 10:00, Wren Adeyemi <wren@lanternworks.example> wrote:","text":"Ines, may we use the second of the two layouts for the catalogue?"},"readers":["hello@quarry.example","ines@quarry.example","wren@lanternworks.example"],"times":null,"availability":null}','needs_you',1,'reply',72,'important','posters wren adeyemi wren@lanternworks.example',NULL,'["15efd911c0000003"]','2026-03-03 16:00:00.000000',1,0,0,0,NULL,'2026-03-04 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',NULL,'2026-03-04 16:00:00.000000','["Triage/Important"]',NULL,NULL,'[]','{"kind":"conversation","urgency":"moderate","relevance":"relevant","asks_owner":true,"situation":"ordinary","reason":"asks for an answer","deadline":null,"warnings":[]}',NULL,'2026-03-03 16:00:00.000000','15efd911c0000003',NULL,'',NULL,'["15efd911c0000003"]',0,0,NULL,NULL,'[]','[]',0);
INSERT INTO "items" VALUES(4,1,1,'15efd911c0000004','pending',NULL,357183,357183,'{"signals":[{"name":"sender","points":20,"why":"colleague"},{"name":"urgency","points":10,"why":"wants something, without hurry"},{"name":"relevance","points":20,"why":"asks you"},{"name":"thread","points":10,"why":"an ongoing thread"},{"name":"time","points":0,"why":"no deadline"}],"adjustments":[{"name":"likelihood","points":3,"why":"a general estimate for mail of this form"}],"kind":"conversation","needs_reply":true,"can_reply":true,"recommendation":"reply","reasons":["asks for an answer","asks you directly","colleague"],"deadline":null,"warnings":[],"vip":false,"ask":"Who has key 5?","about":"179888473123.16500.9428503077506356655@demo.example","other_asks":[{"about":"179888473123.16500.9904938836160035346@demo.example","text":"Who has key 4?","due":null},{"about":"179888473123.16500.7000829636359741964@demo.example","text":"Who has key 3?","due":null},{"about":"179888473123.16500.11026755523436186212@demo.example","text":"Who has key 2?","due":null},{"about":"179888473123.16500.8354565056508906633@demo.example","text":"Who has key 1?","due":null},{"about":"179888473123.16500.5912563310709940629@demo.example","text":"Who has key 0?","due":null}],"review_at":"2026-03-04T16:00:00Z","features":{"colleague":1.0,"sole_recipient":1.0,"personal":1.0,"asked":1.0,"may_ask":1.0,"short_text":1.0,"long_text":0.022,"long_subject":0.22,"figures":0.364},"open_to_reading":true,"reason_kinds":["model","turn","sender"]}','{"correspondent":{"email":"sana@quarry.example","name":"Sana Okafor"},"subject":"Re: Keys","excerpt":"Who has key 5?","background":null,"files":[],"errand":null,"since":null,"other_asks":[{"author":{"email":"sana@quarry.example","name":"Sana Okafor"},"excerpt":"Who has key 4?","due":null},{"author":{"email":"sana@quarry.example","name":"Sana Okafor"},"excerpt":"Who has key 3?","due":null},{"author":{"email":"sana@quarry.example","name":"Sana Okafor"},"excerpt":"Who has key 2?","due":null},{"author":{"email":"sana@quarry.example","name":"Sana Okafor"},"excerpt":"Who has key 1?","due":null},{"author":{"email":"sana@quarry.example","name":"Sana Okafor"},"excerpt":"Who has key 0?","due":null}],"written_at":"2026-03-03T16:00:00Z","owner_wrote_last":false,"is_bounce":false,"bullets":[],"unsubscribe_url":"","unreadable":false,"expired":false}','{"envelope":{"sender":{"email":"ines@quarry.example","name":"Ines Marlow"},"to":[{"email":"sana@quarry.example","name":"Sana Okafor"}],"cc":[],"subject":"Re: Keys","in_reply_to":"179888473123.16500.9428503077506356655@demo.example","references":["179888473123.16500.5912563310709940629@demo.example","179888473123.16500.8354565056508906633@demo.example","179888473123.16500.11026755523436186212@demo.example","179888473123.16500.7000829636359741964@demo.example","179888473123.16500.9904938836160035346@demo.example","179888473123.16500.9428503077506356655@demo.example"],"caution":"","reply_to":[],"bcc":[]},"frame":{"greeting":"Sana,","sign_off":"Best,\nInes","signature":"Ines Marlow\nQuarry Studio"},"answers":[{"words":"Thanks, I have your message and will get back to you on it.","source":"holding","frame":{"greeting":"Sana,","sign_off":"Best,\nInes","signature":"Ines Marlow\nQuarry Studio"},"flags":[],"settles":false,"puts_off":true,"envelope":null,"typed_ts":"","quoting":"if_seen","rsvp":null,"slots":[],"clashes":[],"accepts":null,"is_unchecked":false,"not_before":null},{"words":"That is fine.","source":"model","frame":{"greeting":"Sana,","sign_off":"Best,\nInes","signature":"Ines Marlow\nQuarry Studio"},"flags":[],"settles":true,"puts_off":false,"envelope":null,"typed_ts":"","quoting":"if_seen","rsvp":null,"slots":[],"clashes":[],"accepts":null,"is_unchecked":false,"not_before":null}],"picked":0,"typed_ts":"","model_asked":true,"wishes":[],"question":"","needs_no_reply":false,"note":"","earlier_blanks":[],"files":[],"quoted":{"attribution":"On Tue, 3 Mar 2026 at 10:00, Sana Okafor <sana@quarry.example> wrote:","text":"Who has key 5?"},"readers":["hello@quarry.example","ines@quarry.example","sana@quarry.example"],"times":null,"availability":null}','needs_you',1,'reply',63,'routine','re: keys sana okafor sana@quarry.example',NULL,'["15efd911c0000004","15efd911c0000005","15efd911c0000006","15efd911c0000007","15efd911c0000008","15efd911c0000009"]','2026-03-03 16:00:00.000000',1,0,0,0,NULL,'2026-03-04 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',NULL,'2026-03-04 16:00:00.000000','["Triage/Routine"]',NULL,NULL,'[]','{"kind":"conversation","urgency":"moderate","relevance":"relevant","asks_owner":true,"situation":"ordinary","reason":"asks for an answer","deadline":null,"warnings":[]}',NULL,'2026-03-03 16:00:00.000000','15efd911c0000009',NULL,'','{"text":"They have been discussing the next steps.","covers":3,"basis":1868301802}','["15efd911c0000004","15efd911c0000005","15efd911c0000006","15efd911c0000007","15efd911c0000008","15efd911c0000009"]',0,0,NULL,NULL,'[]','[]',0);
INSERT INTO "items" VALUES(5,1,1,'15efd911c000000a','pending',NULL,78927,78927,'{"signals":[{"name":"sender","points":0,"why":"bulk sender"},{"name":"urgency","points":0,"why":"nothing pressing"},{"name":"relevance","points":0,"why":"mass mail"},{"name":"thread","points":0,"why":"a new thread"},{"name":"time","points":0,"why":"no deadline"}],"adjustments":[{"name":"likelihood","points":30,"why":"automatic mail is seldom answered"}],"kind":"newsletter","needs_reply":false,"can_reply":false,"recommendation":"none","reasons":["newsletter"],"deadline":null,"warnings":[],"vip":false,"ask":"","about":"179888473123.16500.15272518092429945087@demo.example","other_asks":[],"review_at":null,"features":{"sole_recipient":1.0,"short_text":1.0,"long_text":0.3,"long_subject":0.389,"figures":0.056,"selling":0.97,"automated":1.0},"open_to_reading":false,"reason_kinds":["turn"]}','{"correspondent":{"email":"editors@typeweekly.example","name":"Type Weekly"},"subject":"This week in type","excerpt":"Paper prices fell by a tenth across Europe this spring, the first drop in four years. … Join our open evening on Friday at 6pm.","background":null,"files":[],"errand":null,"since":null,"other_asks":[],"written_at":"2026-03-03T16:00:00Z","owner_wrote_last":false,"is_bounce":false,"bullets":["Paper prices fell by a tenth across Europe this spring, the first drop in four years.","A foundry in Lyon has revived a typeface that was last cast in metal in 1931.","Risograph ink is scarce again, and two suppliers have closed their order books."],"unsubscribe_url":"https://letters.typeweekly.example/leave","unreadable":false,"expired":false}',NULL,'to_know',0,'none',30,'low','this week in type type weekly editors@typeweekly.example',NULL,'["15efd911c000000a"]','2026-03-03 16:00:00.000000',1,0,0,0,NULL,NULL,NULL,'2026-03-03 16:00:00.000000',NULL,NULL,'["Triage/Low"]',NULL,NULL,'[]',NULL,NULL,NULL,'',NULL,'',NULL,'["15efd911c000000a"]',0,0,NULL,NULL,'[]','[]',0);
INSERT INTO "items" VALUES(6,1,1,'15efd911c000000b','pending',NULL,332163,332162,'{"signals":[{"name":"sender","points":30,"why":"VIP"},{"name":"urgency","points":18,"why":"due within two days"},{"name":"relevance","points":20,"why":"asks you"},{"name":"thread","points":0,"why":"a new thread"},{"name":"time","points":7,"why":"within a week"}],"adjustments":[{"name":"likelihood","points":-15,"why":"a general estimate for mail of this form"},{"name":"floor","points":11,"why":"a VIP asks you"}],"kind":"appointment","needs_reply":true,"can_reply":true,"recommendation":"reply","reasons":["VIP","asks for an answer","appointment Thu 5 Mar"],"deadline":"2026-03-05T16:00:00Z","warnings":[],"vip":true,"ask":"","about":"179888473123.16500.17074332182698157912@demo.example","other_asks":[],"review_at":"2026-03-04T00:00:00-06:00","features":{"often_written_to":0.202,"lately_written_to":1.0,"two_way":0.333,"known_organisation":1.0,"sole_recipient":1.0,"personal":1.0,"asked":1.0,"may_ask":0.02,"short_text":1.0,"long_text":0.022,"long_subject":0.529,"impersonal":0.16},"open_to_reading":true,"reason_kinds":["sender","model","appointment"]}','{"correspondent":{"email":"wren@lanternworks.example","name":"Wren Adeyemi"},"subject":"Invitation: Press check (0)","excerpt":"See you there.","background":null,"files":[],"errand":null,"since":null,"other_asks":[],"written_at":"2026-03-03T16:00:00Z","owner_wrote_last":false,"is_bounce":false,"bullets":[],"unsubscribe_url":"","unreadable":false,"expired":false}','{"envelope":{"sender":{"email":"ines@quarry.example","name":"Ines Marlow"},"to":[{"email":"wren@lanternworks.example","name":"Wren Adeyemi"}],"cc":[],"subject":"Re: Invitation: Press check (0)","in_reply_to":"179888473123.16500.17074332182698157912@demo.example","references":["179888473123.16500.17074332182698157912@demo.example"],"caution":"","reply_to":[],"bcc":[]},"frame":{"greeting":"Wren,","sign_off":"Best,\nInes","signature":"Ines Marlow\nQuarry Studio"},"answers":[{"words":"Thanks, I have your message and will get back to you on it.","source":"holding","frame":{"greeting":"Wren,","sign_off":"Best,\nInes","signature":"Ines Marlow\nQuarry Studio"},"flags":[],"settles":false,"puts_off":true,"envelope":null,"typed_ts":"","quoting":"if_seen","rsvp":null,"slots":[],"clashes":[],"accepts":null,"is_unchecked":false,"not_before":null},{"words":"That is fine.","source":"model","frame":{"greeting":"Wren,","sign_off":"Best,\nInes","signature":"Ines Marlow\nQuarry Studio"},"flags":[],"settles":true,"puts_off":false,"envelope":null,"typed_ts":"","quoting":"if_seen","rsvp":null,"slots":[],"clashes":[],"accepts":null,"is_unchecked":false,"not_before":null}],"picked":0,"typed_ts":"","model_asked":true,"wishes":[],"question":"","needs_no_reply":false,"note":"","earlier_blanks":[],"files":[],"quoted":{"attribution":"On Tue, 3 Mar 2026 at 10:00, Wren Adeyemi <wren@lanternworks.example> wrote:","text":"See you there."},"readers":["hello@quarry.example","ines@quarry.example","wren@lanternworks.example"],"times":null,"availability":null}','needs_you',1,'reply',71,'important','invitation: press check (0) wren adeyemi wren@lanternworks.example','579915aa26f3951e9f2874bdffbba8383a922afb3db7691045e8be0efa1485ad','["15efd911c000000b"]','2026-03-03 16:00:00.000000',1,0,0,0,NULL,NULL,NULL,'2026-03-03 16:00:00.000000',NULL,'2026-03-04 06:00:00.000000','["Triage/Important"]',NULL,NULL,'[]','{"kind":"conversation","urgency":"moderate","relevance":"relevant","asks_owner":true,"situation":"ordinary","reason":"asks for an answer","deadline":null,"warnings":[]}',NULL,'2026-03-03 16:00:00.000000','15efd911c000000b',NULL,'',NULL,'["15efd911c000000b"]',0,0,NULL,NULL,'[]','[]',0);
CREATE TABLE judgements (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	remote_id TEXT NOT NULL, 
	received_at DATETIME NOT NULL, 
	category VARCHAR(32) NOT NULL, 
	surfaced BOOLEAN NOT NULL, 
	attended BOOLEAN NOT NULL, 
	features TEXT, 
	answered BOOLEAN NOT NULL, 
	answered_by_another BOOLEAN NOT NULL, 
	reported BOOLEAN NOT NULL, 
	CONSTRAINT pk_judgements PRIMARY KEY (id), 
	CONSTRAINT fk_judgements_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_judgements_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE
);
INSERT INTO "judgements" VALUES(1,1,2,'15efd911c0000002','2026-03-03 16:00:00.000000','important',1,0,'{"colleague":1.0,"sole_recipient":1.0,"personal":1.0,"greeted":1.0,"asked":1.0,"may_ask":1.0,"short_text":1.0,"long_text":0.092,"long_subject":0.197}',0,0,0);
INSERT INTO "judgements" VALUES(2,1,3,'15efd911c0000003','2026-03-03 16:00:00.000000','important',1,0,'{"often_written_to":0.202,"lately_written_to":1.0,"two_way":0.333,"known_organisation":1.0,"sole_recipient":1.0,"personal":1.0,"greeted":1.0,"asked":1.0,"may_ask":1.0,"short_text":1.0,"long_text":0.092,"long_subject":0.197}',0,0,0);
INSERT INTO "judgements" VALUES(3,1,4,'15efd911c0000009','2026-03-03 16:00:00.000000','routine',1,0,'{"colleague":1.0,"sole_recipient":1.0,"personal":1.0,"asked":1.0,"may_ask":1.0,"short_text":1.0,"long_text":0.022,"long_subject":0.22,"figures":0.364}',0,0,0);
INSERT INTO "judgements" VALUES(4,1,5,'15efd911c000000a','2026-03-03 16:00:00.000000','low',1,0,'{"sole_recipient":1.0,"short_text":1.0,"long_text":0.3,"long_subject":0.389,"figures":0.056,"selling":0.97,"automated":1.0}',0,0,0);
INSERT INTO "judgements" VALUES(5,1,6,'15efd911c000000b','2026-03-03 16:00:00.000000','important',1,0,'{"often_written_to":0.202,"lately_written_to":1.0,"two_way":0.333,"known_organisation":1.0,"sole_recipient":1.0,"personal":1.0,"may_ask":0.02,"short_text":1.0,"long_text":0.022,"long_subject":0.529,"impersonal":0.16}',0,0,0);
CREATE TABLE mailboxes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	address TEXT NOT NULL, 
	sealed_token TEXT NOT NULL, 
	connected_at DATETIME NOT NULL, 
	identities TEXT NOT NULL, 
	label_names TEXT NOT NULL, 
	has_calendar BOOLEAN NOT NULL, 
	described_at DATETIME, 
	cursor TEXT, 
	read_at DATETIME, 
	changed_at DATETIME, 
	poll_at DATETIME NOT NULL, 
	watched BOOLEAN NOT NULL, 
	watch_renews_at DATETIME, 
	catching_up VARCHAR(32), 
	backlog_read INTEGER NOT NULL, 
	history_listed BOOLEAN NOT NULL, 
	learned BOOLEAN NOT NULL, 
	tuning TEXT NOT NULL, 
	failures INTEGER NOT NULL, 
	retry_at DATETIME, 
	failing_since DATETIME, 
	checked_at DATETIME, look_back_to DATETIME, listed_from DATETIME, outage VARCHAR(32), provider TEXT DEFAULT 'gmail' NOT NULL, 
	CONSTRAINT fk_mailboxes_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_mailboxes_address UNIQUE (address)
);
INSERT INTO "mailboxes" VALUES(1,1,'ines@quarry.example','gAAAAABrOM1-_pmoQonpANsxyXSKU27e23Y2JulZ2y4uNkH-VeKA4SNYYh_lyRC32r4oOXb5xLgvORC2ZnGe9SS3knVqoaDV5PUaKTcQ5YkRBQeABsCAHBxjPUekW2Wj37KCrZMG_Rmz5D58dNsv0-1sbhSjHYxH0w==','2026-03-03 16:00:00.000000','[{"address":{"email":"ines@quarry.example","name":"Ines Marlow"},"signature":"Ines Marlow\nQuarry Studio","reply_to":"","signature_html":"<div>Ines Marlow<br>Quarry Studio</div>"},{"address":{"email":"hello@quarry.example","name":"Ines Marlow"},"signature":"Ines Marlow\nQuarry Studio","reply_to":"","signature_html":"<div>Ines Marlow<br>Quarry Studio</div>"}]','{"INBOX":"INBOX","SENT":"SENT","DRAFT":"DRAFT","SPAM":"SPAM","TRASH":"TRASH","UNREAD":"UNREAD","STARRED":"STARRED","IMPORTANT":"IMPORTANT","CHAT":"CHAT","CATEGORY_PERSONAL":"CATEGORY_PERSONAL","CATEGORY_SOCIAL":"CATEGORY_SOCIAL","CATEGORY_PROMOTIONS":"CATEGORY_PROMOTIONS","CATEGORY_UPDATES":"CATEGORY_UPDATES","CATEGORY_FORUMS":"CATEGORY_FORUMS","Label_13":"Triage","Label_14":"Triage/Urgent","Label_15":"Triage/Important","Label_16":"Triage/Routine","Label_17":"Triage/Low","Label_18":"Triage/Archive"}',1,'2026-03-03 16:00:00.000000','1033','2026-03-03 16:00:00.000000','2026-03-03 16:00:00.000000','2026-03-03 16:00:18.541020',0,NULL,NULL,11,1,1,'{"received":0,"answered":0,"sent":1,"shifts":{}}',0,NULL,NULL,NULL,NULL,NULL,NULL,'gmail');
CREATE TABLE "messages" (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	mailbox_id INTEGER NOT NULL, 
	remote_id TEXT NOT NULL, 
	thread_id TEXT NOT NULL, 
	purpose INTEGER NOT NULL, 
	fetch_at DATETIME, 
	failed_fetches INTEGER NOT NULL, 
	content TEXT, 
	error TEXT NOT NULL, 
	labels TEXT NOT NULL, 
	received_at DATETIME, 
	answers_at DATETIME, 
	stored_at DATETIME, 
	fresh BOOLEAN NOT NULL, 
	observed BOOLEAN NOT NULL, 
	counted BOOLEAN DEFAULT 0 NOT NULL, places TEXT DEFAULT '[]' NOT NULL, awaits_reader_since DATETIME, puts_off BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_messages PRIMARY KEY (id), 
	CONSTRAINT fk_messages_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_messages_mailbox_id FOREIGN KEY(mailbox_id) REFERENCES mailboxes (id) ON DELETE CASCADE, 
	CONSTRAINT uq_messages_mailbox_id_remote_id UNIQUE (mailbox_id, remote_id)
);
INSERT INTO "messages" VALUES(1,1,1,'15efd911c000000b','15efd911c000000b',1,NULL,0,'{"message_id":"179888473123.16500.17074332182698157912@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"wren@lanternworks.example","name":"Wren Adeyemi"},"subject":"Invitation: Press check (0)","exact_subject":"","text":"See you there.","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"bcc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"","references":[],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"quoted":null,"links":[],"attachments":["invite.ics"],"embedded":["invite.ics"],"invitation":{"title":"Press check","start":"2026-03-05T16:00:00Z","end":"2026-03-05T17:00:00Z","all_day":false,"location":"Dock 4","uid":"press-check@lanternworks.example","sequence":0,"cancelled":false,"floating":false,"series":null,"occurrence":null,"onwards":false,"organizer":"wren@lanternworks.example","exceptions":[],"secrets":[],"guests":[],"notes":""},"automation":null,"no_reply":false,"undelivered":[],"list_id":"","list_post":"","unsubscribe_url":"","authentication":"pass","obstacle":null,"meaning":{"chances":{"asks":0.02,"emergency":0.02,"machine":0.16,"booked":0.1},"requests":[],"whole":true}}','','["UNREAD"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1,1,'["inbox"]',NULL,0);
INSERT INTO "messages" VALUES(2,1,1,'15efd911c000000a','15efd911c000000a',1,NULL,0,'{"message_id":"179888473123.16500.15272518092429945087@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"editors@typeweekly.example","name":"Type Weekly"},"subject":"This week in type","exact_subject":"","text":"Paper prices fell by a tenth across Europe this spring, the first drop in four years.\n\nA foundry in Lyon has revived a typeface that was last cast in metal in 1931.\n\nRisograph ink is scarce again, and two suppliers have closed their order books.\n\nJoin our open evening on Friday at 6pm.\n\nUnsubscribe","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"bcc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"","references":[],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"quoted":null,"links":[],"attachments":[],"embedded":[],"invitation":null,"automation":"newsletter","no_reply":true,"undelivered":[],"list_id":"issues.typeweekly.example","list_post":"","unsubscribe_url":"https://letters.typeweekly.example/leave","authentication":"pass","obstacle":null,"meaning":{"chances":{"advert":0.97},"requests":[],"whole":true}}','','["UNREAD"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1,1,'["inbox"]',NULL,0);
INSERT INTO "messages" VALUES(3,1,1,'15efd911c0000009','15efd911c0000004',1,NULL,0,'{"message_id":"179888473123.16500.9428503077506356655@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"sana@quarry.example","name":"Sana Okafor"},"subject":"Re: Keys","exact_subject":"","text":"Who has key 5?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"bcc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"179888473123.16500.9904938836160035346@demo.example","references":["179888473123.16500.5912563310709940629@demo.example","179888473123.16500.8354565056508906633@demo.example","179888473123.16500.11026755523436186212@demo.example","179888473123.16500.7000829636359741964@demo.example","179888473123.16500.9904938836160035346@demo.example"],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"quoted":null,"links":[],"attachments":[],"embedded":[],"invitation":null,"automation":null,"no_reply":false,"undelivered":[],"list_id":"","list_post":"","unsubscribe_url":"","authentication":"pass","obstacle":null,"meaning":{"chances":{"asks":1.0,"emergency":0.02,"pressing":0.04},"requests":[{"sentence":"Who has key 5?","kind":"open"}],"whole":true}}','','["UNREAD"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1,1,'["inbox"]',NULL,0);
INSERT INTO "messages" VALUES(4,1,1,'15efd911c0000008','15efd911c0000004',1,NULL,0,'{"message_id":"179888473123.16500.9904938836160035346@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"sana@quarry.example","name":"Sana Okafor"},"subject":"Re: Keys","exact_subject":"","text":"Who has key 4?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"bcc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"179888473123.16500.7000829636359741964@demo.example","references":["179888473123.16500.5912563310709940629@demo.example","179888473123.16500.8354565056508906633@demo.example","179888473123.16500.11026755523436186212@demo.example","179888473123.16500.7000829636359741964@demo.example"],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"quoted":null,"links":[],"attachments":[],"embedded":[],"invitation":null,"automation":null,"no_reply":false,"undelivered":[],"list_id":"","list_post":"","unsubscribe_url":"","authentication":"pass","obstacle":null,"meaning":{"chances":{"asks":1.0,"pressing":0.02},"requests":[{"sentence":"Who has key 4?","kind":"open"}],"whole":true}}','','["UNREAD"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1,1,'["inbox"]',NULL,0);
INSERT INTO "messages" VALUES(5,1,1,'15efd911c0000007','15efd911c0000004',1,NULL,0,'{"message_id":"179888473123.16500.7000829636359741964@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"sana@quarry.example","name":"Sana Okafor"},"subject":"Re: Keys","exact_subject":"","text":"Who has key 3?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"bcc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"179888473123.16500.11026755523436186212@demo.example","references":["179888473123.16500.5912563310709940629@demo.example","179888473123.16500.8354565056508906633@demo.example","179888473123.16500.11026755523436186212@demo.example"],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"quoted":null,"links":[],"attachments":[],"embedded":[],"invitation":null,"automation":null,"no_reply":false,"undelivered":[],"list_id":"","list_post":"","unsubscribe_url":"","authentication":"pass","obstacle":null,"meaning":{"chances":{"asks":1.0,"emergency":0.02,"pressing":0.03},"requests":[{"sentence":"Who has key 3?","kind":"open"}],"whole":true}}','','["UNREAD"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1,1,'["inbox"]',NULL,0);
INSERT INTO "messages" VALUES(6,1,1,'15efd911c0000006','15efd911c0000004',1,NULL,0,'{"message_id":"179888473123.16500.11026755523436186212@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"sana@quarry.example","name":"Sana Okafor"},"subject":"Re: Keys","exact_subject":"","text":"Who has key 2?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"bcc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"179888473123.16500.8354565056508906633@demo.example","references":["179888473123.16500.5912563310709940629@demo.example","179888473123.16500.8354565056508906633@demo.example"],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"quoted":null,"links":[],"attachments":[],"embedded":[],"invitation":null,"automation":null,"no_reply":false,"undelivered":[],"list_id":"","list_post":"","unsubscribe_url":"","authentication":"pass","obstacle":null,"meaning":{"chances":{"asks":1.0,"pressing":0.03,"vague":0.03},"requests":[{"sentence":"Who has key 2?","kind":"open"}],"whole":true}}','','["UNREAD"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1,1,'["inbox"]',NULL,0);
INSERT INTO "messages" VALUES(7,1,1,'15efd911c0000005','15efd911c0000004',1,NULL,0,'{"message_id":"179888473123.16500.8354565056508906633@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"sana@quarry.example","name":"Sana Okafor"},"subject":"Re: Keys","exact_subject":"","text":"Who has key 1?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"bcc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"179888473123.16500.5912563310709940629@demo.example","references":["179888473123.16500.5912563310709940629@demo.example"],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"quoted":null,"links":[],"attachments":[],"embedded":[],"invitation":null,"automation":null,"no_reply":false,"undelivered":[],"list_id":"","list_post":"","unsubscribe_url":"","authentication":"pass","obstacle":null,"meaning":{"chances":{"asks":1.0,"pressing":0.03,"vague":0.03},"requests":[{"sentence":"Who has key 1?","kind":"open"}],"whole":true}}','','["UNREAD"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1,1,'["inbox"]',NULL,0);
INSERT INTO "messages" VALUES(8,1,1,'15efd911c0000004','15efd911c0000004',1,NULL,0,'{"message_id":"179888473123.16500.5912563310709940629@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"sana@quarry.example","name":"Sana Okafor"},"subject":"Keys","exact_subject":"","text":"Who has key 0?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"bcc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"","references":[],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"quoted":null,"links":[],"attachments":[],"embedded":[],"invitation":null,"automation":null,"no_reply":false,"undelivered":[],"list_id":"","list_post":"","unsubscribe_url":"","authentication":"pass","obstacle":null,"meaning":{"chances":{"asks":1.0,"pressing":0.11,"vague":0.04},"requests":[{"sentence":"Who has key 0?","kind":"open"}],"whole":true}}','','["UNREAD"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1,1,'["inbox"]',NULL,0);
INSERT INTO "messages" VALUES(9,1,1,'15efd911c0000003','15efd911c0000003',1,NULL,0,'{"message_id":"179888473123.16500.17660138712059437365@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"wren@lanternworks.example","name":"Wren Adeyemi"},"subject":"Posters","exact_subject":"","text":"Ines, may we use the second of the two layouts for the catalogue?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"bcc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"","references":[],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"quoted":null,"links":[],"attachments":[],"embedded":[],"invitation":null,"automation":null,"no_reply":false,"undelivered":[],"list_id":"","list_post":"","unsubscribe_url":"","authentication":"pass","obstacle":null,"meaning":{"chances":{"asks":1.0},"requests":[{"sentence":"Ines, may we use the second of the two layouts for the catalogue?","kind":"approve"}],"whole":true}}','','["UNREAD"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1,1,'["inbox"]',NULL,0);
INSERT INTO "messages" VALUES(10,1,1,'15efd911c0000002','15efd911c0000002',1,NULL,0,'{"message_id":"179888473122.16500.15396783439706048823@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"tobias@quarry.example","name":"Tobias Renn"},"subject":"Layouts","exact_subject":"","text":"Ines, may we use the second of the two layouts for the catalogue?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"bcc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"","references":[],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"quoted":null,"links":[],"attachments":[],"embedded":[],"invitation":null,"automation":null,"no_reply":false,"undelivered":[],"list_id":"","list_post":"","unsubscribe_url":"","authentication":"pass","obstacle":null,"meaning":{"chances":{"asks":1.0},"requests":[{"sentence":"Ines, may we use the second of the two layouts for the catalogue?","kind":"confirm"}],"whole":true}}','','["UNREAD"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1,1,'["inbox"]',NULL,0);
INSERT INTO "messages" VALUES(11,1,1,'15efd911c0000001','15efd911c0000001',1,NULL,0,'{"message_id":"179888473122.16500.15293204438639538818@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"ines@quarry.example","name":"Ines Marlow"},"subject":"Proofs","exact_subject":"","text":"Wren, I''ll print them by Friday. Are they fine?","to":[{"email":"wren@lanternworks.example","name":"Wren Adeyemi"}],"cc":[],"bcc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"","references":[],"labels":["sent"],"hidden_text":"","quotes_earlier_mail":false,"quoted":null,"links":[],"attachments":[],"embedded":[],"invitation":null,"automation":null,"no_reply":false,"undelivered":[],"list_id":"","list_post":"","unsubscribe_url":"","authentication":"unknown","obstacle":null,"meaning":{"chances":{"asks":1.0,"promise":0.1},"requests":[{"sentence":"Are they fine?","kind":"confirm"}],"whole":true}}','','[]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1,0,'["sent"]',NULL,0);
CREATE TABLE people (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	mailbox_id INTEGER NOT NULL, 
	address TEXT NOT NULL, 
	written_to BOOLEAN NOT NULL, 
	relationship TEXT NOT NULL, 
	CONSTRAINT pk_people PRIMARY KEY (id), 
	CONSTRAINT fk_people_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_people_mailbox_id FOREIGN KEY(mailbox_id) REFERENCES mailboxes (id) ON DELETE CASCADE, 
	CONSTRAINT uq_people_mailbox_id_address UNIQUE (mailbox_id, address)
);
INSERT INTO "people" VALUES(1,1,1,'tobias@quarry.example',0,'{"address":"tobias@quarry.example","name":"Tobias Renn","received":1,"answered":0,"sent":0,"started":0,"unattended":1,"automated":0,"first_sent_at":null,"last_sent_at":null,"delays":{},"forwards":{}}');
INSERT INTO "people" VALUES(2,1,1,'wren@lanternworks.example',1,'{"address":"wren@lanternworks.example","name":"Wren Adeyemi","received":2,"answered":0,"sent":1,"started":1,"unattended":2,"automated":0,"first_sent_at":"2026-03-03T16:00:00Z","last_sent_at":"2026-03-03T16:00:00Z","delays":{},"forwards":{}}');
INSERT INTO "people" VALUES(3,1,1,'sana@quarry.example',0,'{"address":"sana@quarry.example","name":"Sana Okafor","received":6,"answered":0,"sent":0,"started":0,"unattended":6,"automated":0,"first_sent_at":null,"last_sent_at":null,"delays":{},"forwards":{}}');
INSERT INTO "people" VALUES(4,1,1,'editors@typeweekly.example',0,'{"address":"editors@typeweekly.example","name":"Type Weekly","received":1,"answered":0,"sent":0,"started":0,"unattended":1,"automated":1,"first_sent_at":null,"last_sent_at":null,"delays":{},"forwards":{}}');
CREATE TABLE "posts" (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	token TEXT NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	created_at DATETIME NOT NULL, 
	addresses TEXT NOT NULL, 
	occasion VARCHAR(32), 
	checked_at DATETIME, 
	unread INTEGER NOT NULL, 
	grown_at DATETIME, 
	showing VARCHAR(32) NOT NULL, 
	"offset" INTEGER NOT NULL, 
	draw_at DATETIME, 
	not_before DATETIME, 
	changes INTEGER NOT NULL, 
	attempted_at DATETIME, 
	ts TEXT, 
	fingerprint TEXT NOT NULL, 
	refusals INTEGER NOT NULL, 
	alarm TEXT, 
	trail TEXT DEFAULT '[]' NOT NULL, 
	has_news BOOLEAN DEFAULT 0 NOT NULL, 
	alert VARCHAR(32), 
	notice TEXT, 
	report TEXT, 
	thread_ts TEXT, 
	typed_ts TEXT, 
	typed TEXT, 
	has_card BOOLEAN DEFAULT 0 NOT NULL, 
	draft_id INTEGER, 
	CONSTRAINT pk_posts PRIMARY KEY (id), 
	CONSTRAINT uq_posts_token UNIQUE (token), 
	CONSTRAINT fk_posts_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_posts_draft_id FOREIGN KEY(draft_id) REFERENCES drafts (id) ON DELETE CASCADE
);
INSERT INTO "posts" VALUES(1,1,'07d7321b14e6f029','digest','2026-03-03 16:00:00.000000','[]','first','2026-03-03 16:00:00.000000',0,NULL,'needs_you',0,NULL,NULL,1,NULL,'1772553600.000000','8e4e729cdcaa8b886a6bc2b3de721ecd266049042c12b35c49da82b8d89ed745',0,NULL,'[]',0,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "posts" VALUES(2,1,'e4d81052ec05c712','draft','2026-03-03 16:00:04.000000','[]',NULL,NULL,0,NULL,'needs_you',0,NULL,NULL,0,NULL,'1772553604.000003','4719f9652c529412bfa4e2b44ade362c0b418fd585299cc86a3ea0e18a975db1',0,NULL,'[]',0,NULL,NULL,NULL,NULL,NULL,NULL,0,1);
INSERT INTO "posts" VALUES(3,1,'66a53440b73cd4d2','draft','2026-03-03 16:00:06.000000','[]',NULL,NULL,0,NULL,'needs_you',0,NULL,NULL,0,NULL,'1772553606.000002','3fd5682a844ea5d924ee8eaa393a40e0e383003b56635c782198eaf1cdf5e00c',0,NULL,'[]',0,NULL,NULL,NULL,NULL,NULL,NULL,0,2);
CREATE TABLE "sends" (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	mailbox_id INTEGER NOT NULL, 
	item_id INTEGER, 
	edited BOOLEAN NOT NULL, 
	"key" TEXT, 
	approved_at DATETIME NOT NULL, 
	due_at DATETIME, 
	claim INTEGER NOT NULL, 
	setbacks INTEGER NOT NULL, 
	staging_began BOOLEAN NOT NULL, 
	attempted_at DATETIME, 
	owner_asked BOOLEAN NOT NULL, 
	sent BOOLEAN NOT NULL, 
	outgoing TEXT, 
	staged TEXT, 
	typed_ts TEXT, 
	draft_id INTEGER, remote_id TEXT, 
	CONSTRAINT pk_sends PRIMARY KEY (id), 
	CONSTRAINT fk_sends_mailbox_id FOREIGN KEY(mailbox_id) REFERENCES mailboxes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_sends_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_sends_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE, 
	CONSTRAINT fk_sends_draft_id FOREIGN KEY(draft_id) REFERENCES drafts (id) ON DELETE CASCADE
);
CREATE TABLE spend (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	task TEXT NOT NULL, 
	model TEXT NOT NULL, 
	input_tokens INTEGER NOT NULL, 
	output_tokens INTEGER NOT NULL, 
	cost_usd DOUBLE NOT NULL, 
	CONSTRAINT pk_spend PRIMARY KEY (id), 
	CONSTRAINT fk_spend_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
INSERT INTO "spend" VALUES(1,1,'2026-03-03 16:00:00.000000','classify','claude-haiku-5-5',375,45,6.0e-05);
INSERT INTO "spend" VALUES(2,1,'2026-03-03 16:00:00.000000','classify','claude-haiku-5-5',373,45,5.98000000000000034349e-05);
INSERT INTO "spend" VALUES(3,1,'2026-03-03 16:00:00.000000','classify','claude-haiku-5-5',373,45,5.98000000000000034349e-05);
INSERT INTO "spend" VALUES(4,1,'2026-03-03 16:00:00.000000','summarize','claude-haiku-5-5',223,14,2.93e-05);
INSERT INTO "spend" VALUES(5,1,'2026-03-03 16:00:00.000000','draft','claude-haiku-5-5',520,18,6.1e-05);
INSERT INTO "spend" VALUES(6,1,'2026-03-03 16:00:00.000000','draft','claude-haiku-5-5',499,18,5.89000000000000086637e-05);
INSERT INTO "spend" VALUES(7,1,'2026-03-03 16:00:00.000000','classify','claude-haiku-5-5',451,45,6.75999999999999897411e-05);
INSERT INTO "spend" VALUES(8,1,'2026-03-03 16:00:00.000000','draft','claude-sonnet-5-6',575,18,0.00133);
INSERT INTO "spend" VALUES(9,1,'2026-03-03 16:00:00.000000','draft','claude-haiku-5-5',519,18,6.09e-05);
ANALYZE "sqlite_master";
CREATE TABLE todos (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	remote_id TEXT NOT NULL, 
	text TEXT NOT NULL, 
	person TEXT NOT NULL, 
	due DATETIME, 
	promised BOOLEAN NOT NULL, 
	done_at DATETIME, 
	ticked BOOLEAN NOT NULL, 
	CONSTRAINT pk_todos PRIMARY KEY (id), 
	CONSTRAINT fk_todos_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_todos_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE
);
INSERT INTO "todos" VALUES(1,1,1,'15efd911c0000001','Wren, I''ll print them by Friday.','Wren Adeyemi','2026-03-07 05:59:00.000000',1,NULL,0);
INSERT INTO "todos" VALUES(2,1,2,'15efd911c0000002','Ines, may we use the second of the two layouts for the catalogue?','Tobias Renn',NULL,0,NULL,0);
INSERT INTO "todos" VALUES(3,1,3,'15efd911c0000003','Ines, may we use the second of the two layouts for the catalogue?','Wren Adeyemi',NULL,0,NULL,0);
INSERT INTO "todos" VALUES(4,1,4,'15efd911c0000009','Who has key 5?','Sana Okafor',NULL,0,NULL,0);
INSERT INTO "todos" VALUES(5,1,4,'15efd911c0000008','Who has key 4?','Sana Okafor',NULL,0,NULL,0);
INSERT INTO "todos" VALUES(6,1,4,'15efd911c0000007','Who has key 3?','Sana Okafor',NULL,0,NULL,0);
INSERT INTO "todos" VALUES(7,1,4,'15efd911c0000006','Who has key 2?','Sana Okafor',NULL,0,NULL,0);
INSERT INTO "todos" VALUES(8,1,4,'15efd911c0000005','Who has key 1?','Sana Okafor',NULL,0,NULL,0);
INSERT INTO "todos" VALUES(9,1,4,'15efd911c0000004','Who has key 0?','Sana Okafor',NULL,0,NULL,0);
CREATE TABLE usage (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	meter TEXT NOT NULL, 
	units INTEGER NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_usage PRIMARY KEY (id), 
	CONSTRAINT fk_usage_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
INSERT INTO "usage" VALUES(1,1,'mailbox:1',673,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(2,1,'mailbox:1',60,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(3,1,'mailbox:1',10,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(4,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(5,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(6,1,'mailbox:1',40,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(7,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(8,1,'drafts:1',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(9,1,'drafts:1',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(10,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(11,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(12,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(13,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(14,1,'drafts:1',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(15,1,'mailbox:1',40,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(16,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(17,1,'mailbox:1',10,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(18,1,'drafts:1',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(19,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(20,1,'slack:conversations',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(21,1,'slack:post:1',1,'2026-03-03 16:00:07.000000');
CREATE TABLE wakeups (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	job VARCHAR(32) NOT NULL, 
	subject_id INTEGER NOT NULL, 
	due_at DATETIME, 
	calls INTEGER NOT NULL, 
	failures INTEGER NOT NULL, ran_at DATETIME, told BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_wakeups PRIMARY KEY (id), 
	CONSTRAINT fk_wakeups_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_wakeups_job_subject_id UNIQUE (job, subject_id)
);
INSERT INTO "wakeups" VALUES(1,1,'sync',1,'2026-03-03 16:00:18.541020',2,0,'2026-03-03 16:00:00.000000',0);
INSERT INTO "wakeups" VALUES(2,1,'upkeep',1,'2026-03-04 06:00:00.000000',6,0,'2026-03-03 16:00:00.000000',0);
INSERT INTO "wakeups" VALUES(3,1,'present',1,'2026-03-03 22:00:00.000000',15,0,'2026-03-03 16:00:06.000000',0);
INSERT INTO "wakeups" VALUES(4,1,'consult',1,NULL,3,0,'2026-03-03 16:00:00.000000',0);
INSERT INTO "wakeups" VALUES(5,1,'calendar',1,NULL,0,0,'2026-03-03 16:00:00.000000',0);
CREATE INDEX ix_mailboxes_account_id ON mailboxes (account_id);
CREATE INDEX ix_spend_account_id_at ON spend (account_id, at);
CREATE INDEX ix_usage_meter_expires_at ON usage (meter, expires_at);
CREATE INDEX ix_wakeups_due_at ON wakeups (due_at);
CREATE INDEX ix_appointments_mailbox_id_due_at ON appointments (mailbox_id, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ix_people_mailbox_id_written_to ON people (mailbox_id, written_to);
CREATE INDEX ix_audit_account_id_actor_at ON audit (account_id, actor, at);
CREATE INDEX ix_audit_item_id ON audit (item_id);
CREATE INDEX ix_corrections_item_id ON corrections (item_id);
CREATE INDEX ix_corrections_mailbox_id ON corrections (mailbox_id);
CREATE INDEX ix_entries_item_id ON entries (item_id);
CREATE INDEX ix_judgements_account_id_received_at ON judgements (account_id, received_at);
CREATE INDEX ix_judgements_item_id ON judgements (item_id);
CREATE INDEX ix_todos_account_id_done_at ON todos (account_id, done_at);
CREATE INDEX ix_todos_item_id ON todos (item_id);
CREATE INDEX ix_wakeups_ran_at ON wakeups (ran_at);
CREATE INDEX ix_items_account_id_alert ON items (account_id, alert) WHERE alert IS NOT NULL;
CREATE INDEX ix_items_account_id_state_section_score ON items (account_id, state, section, score);
CREATE INDEX ix_items_mailbox_id_label_at ON items (mailbox_id, label_at) WHERE label_at IS NOT NULL;
CREATE INDEX ix_items_account_id_news_at ON items (account_id, news_at) WHERE news_at IS NOT NULL;
CREATE INDEX ix_items_account_id_draft_at ON items (account_id, draft_at) WHERE draft_at IS NOT NULL;
CREATE INDEX ix_items_mailbox_id_event_key ON items (mailbox_id, event_key) WHERE event_key IS NOT NULL;
CREATE INDEX ix_items_account_id_reading_at ON items (account_id, reading_at) WHERE reading_at IS NOT NULL;
CREATE INDEX ix_items_account_id_last_at ON items (account_id, last_at);
CREATE INDEX ix_items_account_id_revisit_at ON items (account_id, revisit_at) WHERE revisit_at IS NOT NULL;
CREATE INDEX ix_items_mailbox_id_thread_id ON items (mailbox_id, thread_id);
CREATE INDEX ix_messages_mailbox_id_purpose_fetch_at ON messages (mailbox_id, purpose, fetch_at) WHERE fetch_at IS NOT NULL;
CREATE INDEX ix_messages_mailbox_id_thread_id ON messages (mailbox_id, thread_id);
CREATE INDEX ix_messages_account_id_stored_at ON messages (account_id, stored_at) WHERE stored_at IS NOT NULL;
CREATE INDEX ix_examples_mailbox_id_written_at ON examples (mailbox_id, written_at);
CREATE INDEX ix_examples_mailbox_id_recipient ON examples (mailbox_id, recipient);
CREATE INDEX ix_messages_mailbox_id_awaits_reader_since ON messages (mailbox_id, awaits_reader_since) WHERE awaits_reader_since IS NOT NULL;
CREATE INDEX ix_sends_mailbox_id_due_at ON sends (mailbox_id, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ix_sends_account_id_approved_at ON sends (account_id, approved_at);
CREATE INDEX ix_sends_item_id ON sends (item_id);
CREATE UNIQUE INDEX uq_sends_live ON sends (item_id) WHERE due_at IS NOT NULL;
CREATE INDEX ix_posts_account_id_kind ON posts (account_id, kind);
CREATE INDEX ix_posts_account_id_draw_at ON posts (account_id, draw_at);
CREATE INDEX ix_sends_draft_id ON sends (draft_id) WHERE draft_id IS NOT NULL;
CREATE INDEX ix_posts_draft_id ON posts (draft_id) WHERE draft_id IS NOT NULL;
CREATE INDEX ix_files_item_id ON files (item_id) WHERE item_id IS NOT NULL;
CREATE INDEX ix_files_draft_id ON files (draft_id) WHERE draft_id IS NOT NULL;
CREATE INDEX ix_files_account_id_due_at ON files (account_id, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ix_drafts_account_id_changed_at ON drafts (account_id, changed_at);
CREATE UNIQUE INDEX uq_sends_live_draft ON sends (draft_id) WHERE due_at IS NOT NULL;
CREATE INDEX ix_items_awaiting_calendar ON items (mailbox_id) WHERE awaits_calendar;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('accounts',1);
INSERT INTO "sqlite_sequence" VALUES('mailboxes',1);
INSERT INTO "sqlite_sequence" VALUES('items',6);
INSERT INTO "sqlite_sequence" VALUES('entries',5);
INSERT INTO "sqlite_sequence" VALUES('drafts',2);
COMMIT;
