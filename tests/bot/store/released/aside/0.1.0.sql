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
	home_drawn INTEGER NOT NULL, 
	CONSTRAINT uq_accounts_slack_user_id UNIQUE (slack_user_id)
);
INSERT INTO "accounts" VALUES(1,'U0INES','DU0INES','{"name":"Ines Marlow","timezone":"America/Chicago"}','{}','[]','[]',0,'2026-03-03 16:00:00.000000','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',NULL,4,0);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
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
	due_at DATETIME, 
	CONSTRAINT pk_appointments PRIMARY KEY (id), 
	CONSTRAINT fk_appointments_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_appointments_mailbox_id FOREIGN KEY(mailbox_id) REFERENCES mailboxes (id) ON DELETE CASCADE, 
	CONSTRAINT uq_appointments_mailbox_id_key UNIQUE (mailbox_id, "key")
);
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
INSERT INTO "audit" VALUES(2,1,'2026-03-03 16:00:00.000000','bot','verdict',1,'{"score":71,"category":"important"}');
INSERT INTO "audit" VALUES(3,1,'2026-03-03 16:00:00.000000','bot','new_mail',1,'{"was":"closed","now":"pending"}');
INSERT INTO "audit" VALUES(4,1,'2026-03-03 16:00:00.000000','bot','digest',1,'{"section":"needs_you","post_id":1}');
INSERT INTO "audit" VALUES(5,1,'2026-03-03 16:00:00.000000','bot','learned_history',NULL,'{"mailbox_id":1}');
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
CREATE TABLE entries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	post_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	section VARCHAR(32) NOT NULL, 
	heading TEXT NOT NULL, 
	new BOOLEAN NOT NULL, 
	rank INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	archived BOOLEAN NOT NULL, 
	CONSTRAINT fk_entries_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_entries_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE, 
	CONSTRAINT fk_entries_post_id FOREIGN KEY(post_id) REFERENCES posts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_entries_post_id_item_id UNIQUE (post_id, item_id)
);
INSERT INTO "entries" VALUES(1,1,1,1,'needs_you','',1,271,405600,0);
CREATE TABLE examples (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	mailbox_id INTEGER NOT NULL, 
	gmail_id TEXT NOT NULL, 
	recipient TEXT NOT NULL, 
	written_at DATETIME NOT NULL, 
	example TEXT NOT NULL, 
	stored_at DATETIME, 
	CONSTRAINT pk_examples PRIMARY KEY (id), 
	CONSTRAINT fk_examples_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_examples_mailbox_id FOREIGN KEY(mailbox_id) REFERENCES mailboxes (id) ON DELETE CASCADE, 
	CONSTRAINT uq_examples_mailbox_id_gmail_id UNIQUE (mailbox_id, gmail_id)
);
CREATE TABLE items (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	account_id INTEGER NOT NULL, 
	mailbox_id INTEGER NOT NULL, 
	thread_id TEXT NOT NULL, 
	state VARCHAR(32) NOT NULL, 
	outcome VARCHAR(32), 
	revision INTEGER NOT NULL, 
	floor INTEGER NOT NULL, 
	verdict TEXT NOT NULL, 
	gist TEXT NOT NULL, 
	reply TEXT, 
	notice TEXT NOT NULL, 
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
	may_alert BOOLEAN NOT NULL, 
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
	CONSTRAINT fk_items_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_items_mailbox_id FOREIGN KEY(mailbox_id) REFERENCES mailboxes (id) ON DELETE CASCADE, 
	CONSTRAINT uq_items_mailbox_id_thread_id UNIQUE (mailbox_id, thread_id)
);
INSERT INTO "items" VALUES(1,1,1,'15efd911c0000001','pending',NULL,405600,405599,'{"signals":[{"name":"sender","points":30,"why":"VIP"},{"name":"urgency","points":10,"why":"wants something, without hurry"},{"name":"relevance","points":20,"why":"asks you"},{"name":"thread","points":5,"why":"a reply"},{"name":"time","points":0,"why":"no deadline"}],"adjustments":[{"name":"likelihood","points":-1,"why":"a general estimate for mail of this form"},{"name":"floor","points":7,"why":"a VIP asks you"}],"kind":"conversation","needs_reply":true,"can_reply":true,"recommendation":"reply","reasons":["VIP","asks you directly"],"deadline":null,"warnings":[],"vip":true,"ask":"Ines, could you tell me which of the two layouts you prefer for the catalogue?","about":"179871707919.21354.2752790022137921602@demo.example","review_at":"2026-03-04T14:00:00Z","features":{"sole_recipient":1.0,"personal":1.0,"greeted":1.0,"asked":1.0,"first_person":1.0,"short_text":1.0,"long_text":0.108,"long_subject":0.197},"open_to_reading":true}','{"correspondent":{"email":"wren@lanternworks.example","name":"Wren Adeyemi"},"subject":"Layouts","excerpt":"Ines, could you tell me which of the two layouts you prefer for the catalogue?","since":{"author":{"email":"sana@quarry.example","name":"Sana Okafor"},"excerpt":"They were slow to pay last year."},"owner_wrote_last":false,"bullets":[],"unsubscribe_url":"","unreadable":false}','{"envelope":{"sender":{"email":"ines@quarry.example","name":"Ines Marlow"},"to":[{"email":"sana@quarry.example","name":"Sana Okafor"}],"cc":[],"subject":"Re: Layouts","in_reply_to":"179871707919.21354.7208161239032479516@demo.example","references":["179871707919.21354.2752790022137921602@demo.example","179871707919.21354.7208161239032479516@demo.example"],"caution":"","reply_to":[]},"signature":"Ines Marlow\nQuarry Studio","drafts":{"options":[{"style":"template","text":"Hi Sana,\n\nThanks for your message. I''ll take a look and get back to you.\n\nBest,\nInes","confidence":0.5,"reason":"promises nothing specific"}],"source":"template","question":"","note":""},"chosen":0,"edit":null,"flags":[],"model_asked":false,"instruction":""}','','needs_you',1,'reply',71,'important','layouts wren adeyemi wren@lanternworks.example',NULL,'["15efd911c0000001","15efd911c0000002"]','2026-03-03 15:00:00.000000',1,0,0,0,NULL,'2026-03-04 15:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,NULL,'2026-03-04 14:00:00.000000','["Triage/Important"]',NULL,NULL,'[]',NULL,NULL,NULL,'',NULL,'',NULL);
CREATE TABLE judgements (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	gmail_id TEXT NOT NULL, 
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
INSERT INTO "judgements" VALUES(1,1,1,'15efd911c0000002','2026-03-03 15:00:00.000000','important',1,0,'{"sole_recipient":1.0,"personal":1.0,"greeted":1.0,"asked":1.0,"first_person":1.0,"short_text":1.0,"long_text":0.108,"long_subject":0.197}',0,0,0);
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
	blind_since DATETIME, 
	blindness_told TEXT NOT NULL, 
	CONSTRAINT fk_mailboxes_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_mailboxes_address UNIQUE (address)
);
INSERT INTO "mailboxes" VALUES(1,1,'ines@quarry.example','gAAAAABrNj6XlClaxXUgn0xM8SBdBsemutdzQZhO2AgSD_tSkh_DarvEBzTqF3FpeXBzjkJf4mkLTOrBQ3e0ueTtkOKcUnVm9z4lTrbtmGOwWtCjBEMXB30UrtuONwcrKCcx7BOx8V2inmmP1OHc58F2W0mAwfl9zA==','2026-03-03 16:00:00.000000','[{"address":{"email":"ines@quarry.example","name":"Ines Marlow"},"signature":"Ines Marlow\nQuarry Studio","reply_to":""},{"address":{"email":"hello@quarry.example","name":"Ines Marlow"},"signature":"Ines Marlow\nQuarry Studio","reply_to":""}]','{"INBOX":"INBOX","SENT":"SENT","DRAFT":"DRAFT","SPAM":"SPAM","TRASH":"TRASH","UNREAD":"UNREAD","STARRED":"STARRED","IMPORTANT":"IMPORTANT","CHAT":"CHAT","CATEGORY_PERSONAL":"CATEGORY_PERSONAL","CATEGORY_SOCIAL":"CATEGORY_SOCIAL","CATEGORY_PROMOTIONS":"CATEGORY_PROMOTIONS","CATEGORY_UPDATES":"CATEGORY_UPDATES","CATEGORY_FORUMS":"CATEGORY_FORUMS","Label_3":"Triage","Label_4":"Triage/Urgent","Label_5":"Triage/Important","Label_6":"Triage/Routine","Label_7":"Triage/Low","Label_8":"Triage/Archive"}',1,'2026-03-03 16:00:00.000000','1006','2026-03-03 16:00:00.000000','2026-03-03 16:00:00.000000','2026-03-03 16:00:18.541020',0,NULL,NULL,2,1,1,'{"received":0,"answered":0,"sent":0,"shifts":{}}',0,NULL,NULL,'');
CREATE TABLE messages (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	mailbox_id INTEGER NOT NULL, 
	gmail_id TEXT NOT NULL, 
	thread_id TEXT NOT NULL, 
	purpose INTEGER NOT NULL, 
	fetch_at DATETIME, 
	failed_fetches INTEGER NOT NULL, 
	content TEXT, 
	error TEXT NOT NULL, 
	label_ids TEXT NOT NULL, 
	received_at DATETIME, 
	answers_at DATETIME, 
	stored_at DATETIME, 
	fresh BOOLEAN NOT NULL, 
	observed BOOLEAN NOT NULL, 
	CONSTRAINT pk_messages PRIMARY KEY (id), 
	CONSTRAINT fk_messages_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_messages_mailbox_id FOREIGN KEY(mailbox_id) REFERENCES mailboxes (id) ON DELETE CASCADE, 
	CONSTRAINT uq_messages_mailbox_id_gmail_id UNIQUE (mailbox_id, gmail_id)
);
INSERT INTO "messages" VALUES(1,1,1,'15efd911c0000002','15efd911c0000001',1,NULL,0,'{"message_id":"179871707919.21354.7208161239032479516@demo.example","sent_at":"2026-03-03T15:00:00Z","sender":{"email":"sana@quarry.example","name":"Sana Okafor"},"subject":"Re: Layouts","exact_subject":"","text":"They were slow to pay last year.","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"179871707919.21354.2752790022137921602@demo.example","references":["179871707919.21354.2752790022137921602@demo.example"],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"attachments":[],"invitation":null,"automation":null,"no_reply":false,"list_id":"","unsubscribe_url":"","authentication":"pass"}','','["INBOX","UNREAD"]','2026-03-03 15:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1);
INSERT INTO "messages" VALUES(2,1,1,'15efd911c0000001','15efd911c0000001',1,NULL,0,'{"message_id":"179871707919.21354.2752790022137921602@demo.example","sent_at":"2026-03-03T14:00:00Z","sender":{"email":"wren@lanternworks.example","name":"Wren Adeyemi"},"subject":"Layouts","exact_subject":"","text":"Ines, could you tell me which of the two layouts you prefer for the catalogue?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"","references":[],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"attachments":[],"invitation":null,"automation":null,"no_reply":false,"list_id":"","unsubscribe_url":"","authentication":"pass"}','','["INBOX","UNREAD"]','2026-03-03 14:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1);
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
INSERT INTO "people" VALUES(1,1,1,'wren@lanternworks.example',0,'{"address":"wren@lanternworks.example","name":"Wren Adeyemi","received":1,"answered":0,"sent":0,"started":0,"unattended":1,"automated":0,"first_sent_at":null,"last_sent_at":null}');
INSERT INTO "people" VALUES(2,1,1,'sana@quarry.example',0,'{"address":"sana@quarry.example","name":"Sana Okafor","received":1,"answered":0,"sent":0,"started":0,"unattended":1,"automated":0,"first_sent_at":null,"last_sent_at":null}');
CREATE TABLE posts (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	token TEXT NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	created_at DATETIME NOT NULL, 
	text TEXT NOT NULL, 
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
	CONSTRAINT pk_posts PRIMARY KEY (id), 
	CONSTRAINT fk_posts_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_posts_token UNIQUE (token)
);
INSERT INTO "posts" VALUES(1,1,'cf3256065048cfec','digest','2026-03-03 16:00:00.000000','','[]','first','2026-03-03 16:00:00.000000',0,NULL,'needs_you',0,NULL,NULL,2,NULL,'1772553600.000000','20763c0194ad0e867c894ef47583cd66a3ec83fa98120b4f859eddcc395e19e1',0);
CREATE TABLE sends (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	mailbox_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	envelope TEXT, 
	text TEXT NOT NULL, 
	edited BOOLEAN NOT NULL, 
	form_id TEXT, 
	approved_at DATETIME NOT NULL, 
	due_at DATETIME, 
	claim INTEGER NOT NULL, 
	setbacks INTEGER NOT NULL, 
	draft_requested BOOLEAN NOT NULL, 
	draft_id TEXT, 
	draft_message_id TEXT, 
	attempted_at DATETIME, 
	owner_asked BOOLEAN NOT NULL, 
	sent BOOLEAN NOT NULL, 
	CONSTRAINT pk_sends PRIMARY KEY (id), 
	CONSTRAINT fk_sends_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_sends_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE, 
	CONSTRAINT fk_sends_mailbox_id FOREIGN KEY(mailbox_id) REFERENCES mailboxes (id) ON DELETE CASCADE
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
ANALYZE "sqlite_master";
CREATE TABLE todos (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	gmail_id TEXT NOT NULL, 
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
INSERT INTO "todos" VALUES(1,1,1,'15efd911c0000001','Ines, could you tell me which of the two layouts you prefer for the catalogue?','Wren Adeyemi',NULL,0,NULL,0);
CREATE TABLE usage (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	meter TEXT NOT NULL, 
	units INTEGER NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_usage PRIMARY KEY (id), 
	CONSTRAINT fk_usage_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
INSERT INTO "usage" VALUES(1,1,'gmail:1',133,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(2,1,'gmail:1',40,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(3,1,'slack:conversations',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(4,1,'slack:post:1',1,'2026-03-03 16:00:01.000000');
INSERT INTO "usage" VALUES(5,1,'gmail:1',10,'2026-03-03 16:01:00.000000');
CREATE TABLE wakeups (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	job VARCHAR(32) NOT NULL, 
	subject_id INTEGER NOT NULL, 
	due_at DATETIME, 
	calls INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	CONSTRAINT pk_wakeups PRIMARY KEY (id), 
	CONSTRAINT fk_wakeups_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_wakeups_job_subject_id UNIQUE (job, subject_id)
);
INSERT INTO "wakeups" VALUES(1,1,'sync',1,'2026-03-03 16:00:18.541020',0,0);
INSERT INTO "wakeups" VALUES(2,1,'upkeep',1,'2026-03-04 09:00:00.000000',2,0);
INSERT INTO "wakeups" VALUES(3,1,'present',1,'2026-03-03 22:00:00.000000',4,0);
CREATE INDEX ix_mailboxes_account_id ON mailboxes (account_id);
CREATE INDEX ix_posts_account_id_draw_at ON posts (account_id, draw_at);
CREATE INDEX ix_posts_account_id_kind ON posts (account_id, kind);
CREATE INDEX ix_spend_account_id_at ON spend (account_id, at);
CREATE INDEX ix_usage_meter_expires_at ON usage (meter, expires_at);
CREATE INDEX ix_wakeups_due_at ON wakeups (due_at);
CREATE INDEX ix_appointments_mailbox_id_due_at ON appointments (mailbox_id, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ix_examples_mailbox_id_recipient ON examples (mailbox_id, recipient);
CREATE INDEX ix_examples_mailbox_id_written_at ON examples (mailbox_id, written_at);
CREATE INDEX ix_items_account_id_alert ON items (account_id, alert) WHERE alert IS NOT NULL;
CREATE INDEX ix_items_account_id_draft_at ON items (account_id, draft_at) WHERE draft_at IS NOT NULL;
CREATE INDEX ix_items_account_id_last_at ON items (account_id, last_at);
CREATE INDEX ix_items_account_id_news_at ON items (account_id, news_at) WHERE news_at IS NOT NULL;
CREATE INDEX ix_items_account_id_reading_at ON items (account_id, reading_at) WHERE reading_at IS NOT NULL;
CREATE INDEX ix_items_account_id_revisit_at ON items (account_id, revisit_at) WHERE revisit_at IS NOT NULL;
CREATE INDEX ix_items_account_id_state_section_score ON items (account_id, state, section, score);
CREATE INDEX ix_items_mailbox_id_event_key ON items (mailbox_id, event_key) WHERE event_key IS NOT NULL;
CREATE INDEX ix_items_mailbox_id_label_at ON items (mailbox_id, label_at) WHERE label_at IS NOT NULL;
CREATE INDEX ix_messages_account_id_stored_at ON messages (account_id, stored_at) WHERE stored_at IS NOT NULL;
CREATE INDEX ix_messages_mailbox_id_purpose_fetch_at ON messages (mailbox_id, purpose, fetch_at) WHERE fetch_at IS NOT NULL;
CREATE INDEX ix_messages_mailbox_id_thread_id ON messages (mailbox_id, thread_id);
CREATE INDEX ix_people_mailbox_id_written_to ON people (mailbox_id, written_to);
CREATE INDEX ix_audit_account_id_actor_at ON audit (account_id, actor, at);
CREATE INDEX ix_audit_item_id ON audit (item_id);
CREATE INDEX ix_corrections_item_id ON corrections (item_id);
CREATE INDEX ix_corrections_mailbox_id ON corrections (mailbox_id);
CREATE INDEX ix_entries_item_id ON entries (item_id);
CREATE INDEX ix_judgements_account_id_received_at ON judgements (account_id, received_at);
CREATE INDEX ix_judgements_item_id ON judgements (item_id);
CREATE INDEX ix_sends_account_id_approved_at ON sends (account_id, approved_at);
CREATE INDEX ix_sends_item_id ON sends (item_id);
CREATE INDEX ix_sends_mailbox_id_due_at ON sends (mailbox_id, due_at) WHERE due_at IS NOT NULL;
CREATE UNIQUE INDEX uq_sends_live ON sends (item_id) WHERE due_at IS NOT NULL;
CREATE INDEX ix_todos_account_id_done_at ON todos (account_id, done_at);
CREATE INDEX ix_todos_item_id ON todos (item_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('accounts',1);
INSERT INTO "sqlite_sequence" VALUES('mailboxes',1);
INSERT INTO "sqlite_sequence" VALUES('items',1);
INSERT INTO "sqlite_sequence" VALUES('entries',1);
COMMIT;
