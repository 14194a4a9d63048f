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
INSERT INTO "accounts" VALUES(1,'U0INES','DU0INES','{"name":"Ines Marlow","timezone":"America/Chicago"}','{"private.topics":"merger","quiet_hours":"22:00-07:00"}','["kit@press.example"]','[]',0,'2026-03-03 16:00:06.000000','2026-03-03 16:00:06.000000',NULL,'2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',NULL,17,0);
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
INSERT INTO "appointments" VALUES(1,1,1,'579915aa26f3951e9f2874bdffbba8383a922afb3db7691045e8be0efa1485ad','wren@lanternworks.example','{"title":"Press check","start":"2026-03-05T16:00:00Z","end":"2026-03-05T17:00:00Z","all_day":false,"location":"Dock 4","uid":"press-check@lanternworks.example","sequence":0,"cancelled":false,"floating":false}','2026-03-03 16:00:00.000000',0,0,0,NULL);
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
INSERT INTO "audit" VALUES(5,1,'2026-03-03 16:00:00.000000','bot','verdict',3,'{"score":71,"category":"important"}');
INSERT INTO "audit" VALUES(6,1,'2026-03-03 16:00:00.000000','bot','new_mail',3,'{"was":"closed","now":"pending"}');
INSERT INTO "audit" VALUES(7,1,'2026-03-03 16:00:00.000000','bot','verdict',4,'{"score":60,"category":"routine"}');
INSERT INTO "audit" VALUES(8,1,'2026-03-03 16:00:00.000000','bot','new_mail',4,'{"was":"closed","now":"pending"}');
INSERT INTO "audit" VALUES(9,1,'2026-03-03 16:00:00.000000','bot','verdict',5,'{"score":31,"category":"low"}');
INSERT INTO "audit" VALUES(10,1,'2026-03-03 16:00:00.000000','bot','new_mail',5,'{"was":"closed","now":"pending"}');
INSERT INTO "audit" VALUES(11,1,'2026-03-03 16:00:00.000000','bot','verdict',6,'{"score":57,"category":"routine"}');
INSERT INTO "audit" VALUES(12,1,'2026-03-03 16:00:00.000000','bot','new_mail',6,'{"was":"closed","now":"pending"}');
INSERT INTO "audit" VALUES(13,1,'2026-03-03 16:00:00.000000','bot','learned_history',NULL,'{"mailbox_id":1}');
INSERT INTO "audit" VALUES(14,1,'2026-03-03 16:00:00.000000','bot','verdict',6,'{"score":71,"category":"important"}');
INSERT INTO "audit" VALUES(15,1,'2026-03-03 16:00:00.000000','bot','draft',2,'{"source":"model"}');
INSERT INTO "audit" VALUES(16,1,'2026-03-03 16:00:00.000000','bot','draft',3,'{"source":"model"}');
INSERT INTO "audit" VALUES(17,1,'2026-03-03 16:00:00.000000','bot','draft',6,'{"source":"model"}');
INSERT INTO "audit" VALUES(18,1,'2026-03-03 16:00:00.000000','bot','digest',2,'{"section":"needs_you","post_id":1}');
INSERT INTO "audit" VALUES(19,1,'2026-03-03 16:00:00.000000','bot','digest',3,'{"section":"needs_you","post_id":1}');
INSERT INTO "audit" VALUES(20,1,'2026-03-03 16:00:00.000000','bot','digest',4,'{"section":"needs_you","post_id":1}');
INSERT INTO "audit" VALUES(21,1,'2026-03-03 16:00:00.000000','bot','digest',5,'{"section":"to_know","post_id":1}');
INSERT INTO "audit" VALUES(22,1,'2026-03-03 16:00:00.000000','bot','digest',6,'{"section":"needs_you","post_id":1}');
INSERT INTO "audit" VALUES(23,1,'2026-03-03 16:00:02.000000','owner','correct',4,'{"was":"routine","now":"important"}');
INSERT INTO "audit" VALUES(24,1,'2026-03-03 16:00:02.000000','bot','verdict',4,'{"score":70,"category":"important"}');
INSERT INTO "audit" VALUES(25,1,'2026-03-03 16:00:02.000000','owner','snooze',3,'{"was":"pending","now":"snoozed"}');
INSERT INTO "audit" VALUES(26,1,'2026-03-03 16:00:02.000000','owner','vip',NULL,'{"is_vip":true}');
INSERT INTO "audit" VALUES(27,1,'2026-03-03 16:00:06.000000','owner','settings',NULL,'{"changed":"private.topics,quiet_hours"}');
INSERT INTO "audit" VALUES(28,1,'2026-03-03 16:00:06.000000','owner','approve',2,'{"was":"pending","now":"approved"}');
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
INSERT INTO "corrections" VALUES(1,1,1,4,'{"sender":"sana@quarry.example","category":"important","thread_message_id":"179870106373.12646.4792505501081029414@demo.example"}');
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
INSERT INTO "entries" VALUES(1,1,1,2,'needs_you','',1,271,552176,0);
INSERT INTO "entries" VALUES(2,1,1,3,'needs_you','',1,271,597731,0);
INSERT INTO "entries" VALUES(3,1,1,4,'needs_you','',1,260,386118,0);
INSERT INTO "entries" VALUES(4,1,1,5,'to_know','',1,31,368791,0);
INSERT INTO "entries" VALUES(5,1,1,6,'needs_you','',1,271,105164,0);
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
INSERT INTO "examples" VALUES(1,1,1,'15efd911c0000001','wren@lanternworks.example','2026-03-03 16:00:00.000000','{"recipients":["wren@lanternworks.example"],"text":"Wren, I''ll print them by Friday. Are they fine?","written_at":"2026-03-03T16:00:00Z","edited":false,"private":false,"labels":["sent"],"bucket":"client","style":{"greeting":"{name},","sign_off":"","words":9,"formality":0.5,"language":"en"}}','2026-03-03 16:00:00.000000');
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
INSERT INTO "items" VALUES(1,1,1,'15efd911c0000001','waiting','answered_in_gmail',227050,227050,'{"signals":[{"name":"sender","points":30,"why":"VIP"},{"name":"urgency","points":0,"why":"too early to follow up"},{"name":"relevance","points":12,"why":"your question"},{"name":"thread","points":0,"why":"a new thread"},{"name":"time","points":0,"why":"no deadline"}],"adjustments":[],"kind":"conversation","needs_reply":false,"can_reply":true,"recommendation":"wait","reasons":["too early to follow up"],"deadline":null,"warnings":[],"vip":true,"ask":"Are they fine?","about":"179870106371.12646.13125247074834302124@demo.example","review_at":"2026-03-04T10:00:00-06:00","features":{},"open_to_reading":false}','{"correspondent":{"email":"wren@lanternworks.example","name":"Wren Adeyemi"},"subject":"Proofs","excerpt":"Wren, I''ll print them by Friday. Are they fine?","since":null,"owner_wrote_last":true,"bullets":[],"unsubscribe_url":"","unreadable":false}',NULL,'','handled',0,'wait',42,NULL,'proofs wren adeyemi wren@lanternworks.example',NULL,'["15efd911c0000001"]','2026-03-03 16:00:00.000000',0,0,0,0,NULL,NULL,NULL,NULL,0,NULL,'2026-03-04 16:00:00.000000','[]',NULL,NULL,'[]',NULL,NULL,NULL,'',NULL,'',NULL);
INSERT INTO "items" VALUES(2,1,1,'15efd911c0000002','approved',NULL,552177,552177,'{"signals":[{"name":"sender","points":30,"why":"VIP"},{"name":"urgency","points":10,"why":"wants something, without hurry"},{"name":"relevance","points":20,"why":"asks you"},{"name":"thread","points":0,"why":"a new thread"},{"name":"time","points":0,"why":"no deadline"}],"adjustments":[{"name":"likelihood","points":7,"why":"a general estimate for mail of this form"},{"name":"floor","points":4,"why":"a VIP asks you"}],"kind":"conversation","needs_reply":true,"can_reply":true,"recommendation":"reply","reasons":["VIP","asks for an answer","asks you directly"],"deadline":null,"warnings":[],"vip":true,"ask":"Ines, could you tell me which of the two layouts you prefer for the catalogue?","about":"179870106371.12646.10371500374568666248@demo.example","review_at":"2026-03-04T16:00:00Z","features":{"colleague":1.0,"sole_recipient":1.0,"personal":1.0,"greeted":1.0,"asked":1.0,"first_person":1.0,"short_text":1.0,"long_text":0.108,"long_subject":0.197},"open_to_reading":true}','{"correspondent":{"email":"tobias@quarry.example","name":"Tobias Renn"},"subject":"Layouts","excerpt":"Ines, could you tell me which of the two layouts you prefer for the catalogue?","since":null,"owner_wrote_last":false,"bullets":[],"unsubscribe_url":"","unreadable":false}','{"envelope":{"sender":{"email":"ines@quarry.example","name":"Ines Marlow"},"to":[{"email":"tobias@quarry.example","name":"Tobias Renn"}],"cc":[],"subject":"Re: Layouts","in_reply_to":"179870106371.12646.10371500374568666248@demo.example","references":["179870106371.12646.10371500374568666248@demo.example"],"caution":""},"signature":"Ines Marlow\nQuarry Studio","drafts":{"options":[{"style":"concise","text":"Thanks, I am looking into it.\n\nBest,\nInes","confidence":0.75,"reason":"short and enough"},{"style":"detailed","text":"Thanks for the details. I am looking into each point.\n\nBest,\nInes","confidence":0.55,"reason":"fuller"},{"style":"diplomatic","text":"Thank you for raising this. I am looking into it.\n\nBest,\nInes","confidence":0.45,"reason":"gentler"}],"source":"model","question":"","note":""},"chosen":0,"edit":"The second layout, please.","flags":[],"model_asked":true,"instruction":""}','','needs_you',1,'reply',71,'important','layouts tobias renn tobias@quarry.example',NULL,'["15efd911c0000002"]','2026-03-03 16:00:00.000000',1,0,0,0,NULL,'2026-03-04 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,NULL,'2026-03-04 16:00:00.000000','["Triage/Important"]',NULL,NULL,'[]','{"kind":"conversation","urgency":"moderate","relevance":"relevant","asks_owner":true,"situation":"ordinary","reason":"asks for an answer","deadline":null,"warnings":[]}',NULL,'2026-03-03 16:00:00.000000','15efd911c0000002',NULL,'',NULL);
INSERT INTO "items" VALUES(3,1,1,'15efd911c0000003','snoozed',NULL,597732,597732,'{"signals":[{"name":"sender","points":30,"why":"VIP"},{"name":"urgency","points":10,"why":"wants something, without hurry"},{"name":"relevance","points":20,"why":"asks you"},{"name":"thread","points":0,"why":"a new thread"},{"name":"time","points":0,"why":"no deadline"}],"adjustments":[{"name":"likelihood","points":11,"why":"a general estimate for mail of this form"}],"kind":"conversation","needs_reply":true,"can_reply":true,"recommendation":"reply","reasons":["VIP","asks for an answer","asks you directly"],"deadline":null,"warnings":[],"vip":true,"ask":"Ines, could you tell me which of the two layouts you prefer for the catalogue?","about":"179870106372.12646.2394132253291121432@demo.example","review_at":"2026-03-04T16:00:00Z","features":{"often_written_to":0.202,"lately_written_to":1.0,"two_way":0.333,"known_organisation":1.0,"sole_recipient":1.0,"personal":1.0,"greeted":1.0,"asked":1.0,"first_person":1.0,"short_text":1.0,"long_text":0.108,"long_subject":0.197},"open_to_reading":true}','{"correspondent":{"email":"wren@lanternworks.example","name":"Wren Adeyemi"},"subject":"Posters","excerpt":"Ines, could you tell me which of the two layouts you prefer for the catalogue?","since":null,"owner_wrote_last":false,"bullets":[],"unsubscribe_url":"","unreadable":false}','{"envelope":{"sender":{"email":"ines@quarry.example","name":"Ines Marlow"},"to":[{"email":"wren@lanternworks.example","name":"Wren Adeyemi"}],"cc":[],"subject":"Re: Posters","in_reply_to":"179870106372.12646.2394132253291121432@demo.example","references":["179870106372.12646.2394132253291121432@demo.example"],"caution":""},"signature":"Ines Marlow\nQuarry Studio","drafts":{"options":[{"style":"concise","text":"Thanks, I am looking into it.\n\nBest,\nInes","confidence":0.9,"reason":"short and enough"},{"style":"detailed","text":"Thanks for the details. I am looking into each point.\n\nBest,\nInes","confidence":0.7,"reason":"fuller"},{"style":"diplomatic","text":"Thank you for raising this. I am looking into it.\n\nBest,\nInes","confidence":0.6,"reason":"gentler"}],"source":"model","question":"","note":""},"chosen":0,"edit":null,"flags":[],"model_asked":true,"instruction":""}','','needs_you',1,'reply',71,'important','posters wren adeyemi wren@lanternworks.example',NULL,'["15efd911c0000003"]','2026-03-03 16:00:00.000000',1,0,0,0,NULL,'2026-03-04 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,'2026-03-04 15:00:00.000000','2026-03-04 15:00:00.000000','["Triage/Snoozed","Triage/Important"]',NULL,NULL,'[]','{"kind":"conversation","urgency":"moderate","relevance":"relevant","asks_owner":true,"situation":"ordinary","reason":"asks for an answer","deadline":null,"warnings":[]}',NULL,'2026-03-03 16:00:00.000000','15efd911c0000003',NULL,'',NULL);
INSERT INTO "items" VALUES(4,1,1,'15efd911c0000004','pending',NULL,386118,386117,'{"signals":[{"name":"sender","points":20,"why":"colleague"},{"name":"urgency","points":10,"why":"wants something, without hurry"},{"name":"relevance","points":20,"why":"asks you"},{"name":"thread","points":10,"why":"an ongoing thread"},{"name":"time","points":0,"why":"no deadline"}],"adjustments":[{"name":"correction","points":10,"why":"you marked their mail as important"}],"kind":"conversation","needs_reply":true,"can_reply":true,"recommendation":"reply","reasons":["asks for an answer","asks you directly","you marked their mail as important"],"deadline":null,"warnings":[],"vip":false,"ask":"Who has key 5?","about":"179870106373.12646.4792505501081029414@demo.example","review_at":"2026-03-04T16:00:00Z","features":{"colleague":1.0,"sole_recipient":1.0,"personal":1.0,"asked":1.0,"short_text":1.0,"long_text":0.022,"long_subject":0.22,"figures":0.364},"open_to_reading":true}','{"correspondent":{"email":"sana@quarry.example","name":"Sana Okafor"},"subject":"Re: Keys","excerpt":"Who has key 5?","since":null,"owner_wrote_last":false,"bullets":[],"unsubscribe_url":"","unreadable":false}','{"envelope":{"sender":{"email":"ines@quarry.example","name":"Ines Marlow"},"to":[{"email":"sana@quarry.example","name":"Sana Okafor"}],"cc":[],"subject":"Re: Keys","in_reply_to":"179870106373.12646.4792505501081029414@demo.example","references":["179870106372.12646.4820462147170398753@demo.example","179870106372.12646.16751718798815945892@demo.example","179870106373.12646.12152523263905679412@demo.example","179870106373.12646.5592877930518358829@demo.example","179870106373.12646.9220520747997639019@demo.example","179870106373.12646.4792505501081029414@demo.example"],"caution":""},"signature":"Ines Marlow\nQuarry Studio","drafts":{"options":[{"style":"template","text":"Sana,\n\nThanks for your message. I''ll take a look and get back to you.\n\nBest,\nInes","confidence":0.5,"reason":"promises nothing specific"}],"source":"template","question":"","note":""},"chosen":0,"edit":null,"flags":[],"model_asked":false,"instruction":""}','','needs_you',1,'reply',70,'important','re: keys sana okafor sana@quarry.example',NULL,'["15efd911c0000004","15efd911c0000005","15efd911c0000006","15efd911c0000007","15efd911c0000008","15efd911c0000009"]','2026-03-03 16:00:00.000000',1,0,0,0,NULL,'2026-03-04 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,NULL,'2026-03-04 16:00:00.000000','["Triage/Important"]',NULL,NULL,'[]','{"kind":"conversation","urgency":"moderate","relevance":"relevant","asks_owner":true,"situation":"ordinary","reason":"asks for an answer","deadline":null,"warnings":[]}',NULL,'2026-03-03 16:00:00.000000','15efd911c0000009',NULL,'','{"text":"They have been discussing the next steps.","covers":3}');
INSERT INTO "items" VALUES(5,1,1,'15efd911c000000a','pending',NULL,368791,368791,'{"signals":[{"name":"sender","points":0,"why":"bulk sender"},{"name":"urgency","points":0,"why":"nothing pressing"},{"name":"relevance","points":0,"why":"mass mail"},{"name":"thread","points":0,"why":"a new thread"},{"name":"time","points":0,"why":"no deadline"}],"adjustments":[{"name":"likelihood","points":31,"why":"automatic mail is seldom answered"}],"kind":"newsletter","needs_reply":false,"can_reply":false,"recommendation":"none","reasons":["newsletter"],"deadline":null,"warnings":[],"vip":false,"ask":"","about":"179870106374.12646.4843522397922064974@demo.example","review_at":null,"features":{"sole_recipient":1.0,"short_text":1.0,"long_text":0.3,"long_subject":0.389,"figures":0.056,"selling":0.431,"automated":1.0},"open_to_reading":false}','{"correspondent":{"email":"editors@typeweekly.example","name":"Type Weekly"},"subject":"This week in type","excerpt":"Paper prices fell by a tenth across Europe this spring, the first drop in four years. A foundry in Lyon has revived a typeface that was last cast in metal in 1931.","since":null,"owner_wrote_last":false,"bullets":["Paper prices fell by a tenth across Europe this spring, the first drop in four years.","A foundry in Lyon has revived a typeface that was last cast in metal in 1931.","Risograph ink is scarce again, and two suppliers have closed their order books."],"unsubscribe_url":"https://letters.typeweekly.example/leave","unreadable":false}',NULL,'','to_know',0,'none',31,'low','this week in type type weekly editors@typeweekly.example',NULL,'["15efd911c000000a"]','2026-03-03 16:00:00.000000',1,0,0,0,NULL,NULL,NULL,'2026-03-03 16:00:00.000000',0,NULL,NULL,'["Triage/Low"]',NULL,NULL,'[]',NULL,NULL,NULL,'',NULL,'',NULL);
INSERT INTO "items" VALUES(6,1,1,'15efd911c000000b','pending',NULL,105164,105161,'{"signals":[{"name":"sender","points":30,"why":"VIP"},{"name":"urgency","points":18,"why":"due within two days"},{"name":"relevance","points":20,"why":"asks you"},{"name":"thread","points":0,"why":"a new thread"},{"name":"time","points":7,"why":"within a week"}],"adjustments":[{"name":"likelihood","points":-10,"why":"a general estimate for mail of this form"},{"name":"floor","points":6,"why":"a VIP asks you"}],"kind":"appointment","needs_reply":true,"can_reply":true,"recommendation":"reply","reasons":["VIP","asks for an answer","appointment Thu 5 Mar"],"deadline":"2026-03-05T16:00:00Z","warnings":[],"vip":true,"ask":"","about":"179870106374.12646.7759094416601541598@demo.example","review_at":"2026-03-04T00:00:00-06:00","features":{"often_written_to":0.202,"lately_written_to":1.0,"two_way":0.333,"known_organisation":1.0,"sole_recipient":1.0,"personal":1.0,"asked":1.0,"short_text":1.0,"long_text":0.022,"long_subject":0.529},"open_to_reading":true}','{"correspondent":{"email":"wren@lanternworks.example","name":"Wren Adeyemi"},"subject":"Invitation: Press check (0)","excerpt":"See you there.","since":null,"owner_wrote_last":false,"bullets":[],"unsubscribe_url":"","unreadable":false}','{"envelope":{"sender":{"email":"ines@quarry.example","name":"Ines Marlow"},"to":[{"email":"wren@lanternworks.example","name":"Wren Adeyemi"}],"cc":[],"subject":"Re: Invitation: Press check (0)","in_reply_to":"179870106374.12646.7759094416601541598@demo.example","references":["179870106374.12646.7759094416601541598@demo.example"],"caution":""},"signature":"Ines Marlow\nQuarry Studio","drafts":{"options":[{"style":"concise","text":"Thanks, I am looking into it.\n\nBest,\nInes","confidence":0.75,"reason":"short and enough"},{"style":"detailed","text":"Thanks for the details. I am looking into each point.\n\nBest,\nInes","confidence":0.55,"reason":"fuller"},{"style":"diplomatic","text":"Thank you for raising this. I am looking into it.\n\nBest,\nInes","confidence":0.45,"reason":"gentler"}],"source":"model","question":"","note":""},"chosen":0,"edit":null,"flags":[],"model_asked":true,"instruction":""}','','needs_you',1,'reply',71,'important','invitation: press check (0) wren adeyemi wren@lanternworks.example','579915aa26f3951e9f2874bdffbba8383a922afb3db7691045e8be0efa1485ad','["15efd911c000000b"]','2026-03-03 16:00:00.000000',1,0,0,0,NULL,NULL,NULL,'2026-03-03 16:00:00.000000',0,NULL,'2026-03-04 06:00:00.000000','["Triage/Important"]',NULL,NULL,'[]','{"kind":"conversation","urgency":"moderate","relevance":"relevant","asks_owner":true,"situation":"ordinary","reason":"asks for an answer","deadline":null,"warnings":[]}',NULL,'2026-03-03 16:00:00.000000','15efd911c000000b',NULL,'',NULL);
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
INSERT INTO "judgements" VALUES(1,1,2,'15efd911c0000002','2026-03-03 16:00:00.000000','important',1,0,'{"colleague":1.0,"sole_recipient":1.0,"personal":1.0,"greeted":1.0,"asked":1.0,"first_person":1.0,"short_text":1.0,"long_text":0.108,"long_subject":0.197}',0,0,0);
INSERT INTO "judgements" VALUES(2,1,3,'15efd911c0000003','2026-03-03 16:00:00.000000','important',1,0,'{"often_written_to":0.202,"lately_written_to":1.0,"two_way":0.333,"known_organisation":1.0,"sole_recipient":1.0,"personal":1.0,"greeted":1.0,"asked":1.0,"first_person":1.0,"short_text":1.0,"long_text":0.108,"long_subject":0.197}',0,0,0);
INSERT INTO "judgements" VALUES(3,1,4,'15efd911c0000009','2026-03-03 16:00:00.000000','routine',1,0,'{"colleague":1.0,"sole_recipient":1.0,"personal":1.0,"asked":1.0,"short_text":1.0,"long_text":0.022,"long_subject":0.22,"figures":0.364}',0,0,0);
INSERT INTO "judgements" VALUES(4,1,5,'15efd911c000000a','2026-03-03 16:00:00.000000','low',1,0,'{"sole_recipient":1.0,"short_text":1.0,"long_text":0.3,"long_subject":0.389,"figures":0.056,"selling":0.431,"automated":1.0}',0,0,0);
INSERT INTO "judgements" VALUES(5,1,6,'15efd911c000000b','2026-03-03 16:00:00.000000','important',1,0,'{"often_written_to":0.202,"lately_written_to":1.0,"two_way":0.333,"known_organisation":1.0,"sole_recipient":1.0,"personal":1.0,"short_text":1.0,"long_text":0.022,"long_subject":0.529}',0,0,0);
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
INSERT INTO "mailboxes" VALUES(1,1,'ines@quarry.example','gAAAAABrNgAL5KX4JLBtsoKX9vYsOMCu4cEBj1myI-G1TTsXJiHkKduK-M7X73n5SkVpfstOpBs202jBUXGx91MDb0kZcmZjtp_gZQzglDtff_Qfhnii8qcS0D7HRk3tVbFEPXpvfQuHRkAYLwakT45nPSbztluPOw==','2026-03-03 16:00:00.000000','[{"address":{"email":"ines@quarry.example","name":"Ines Marlow"},"signature":"Ines Marlow\nQuarry Studio"},{"address":{"email":"hello@quarry.example","name":"Ines Marlow"},"signature":"Ines Marlow\nQuarry Studio"}]','{"INBOX":"INBOX","SENT":"SENT","DRAFT":"DRAFT","SPAM":"SPAM","TRASH":"TRASH","UNREAD":"UNREAD","STARRED":"STARRED","IMPORTANT":"IMPORTANT","CHAT":"CHAT","CATEGORY_PERSONAL":"CATEGORY_PERSONAL","CATEGORY_SOCIAL":"CATEGORY_SOCIAL","CATEGORY_PROMOTIONS":"CATEGORY_PROMOTIONS","CATEGORY_UPDATES":"CATEGORY_UPDATES","CATEGORY_FORUMS":"CATEGORY_FORUMS","Label_12":"Triage","Label_13":"Triage/Urgent","Label_14":"Triage/Important","Label_15":"Triage/Routine","Label_16":"Triage/Low","Label_17":"Triage/Archive","Label_18":"Triage/Snoozed"}',1,'2026-03-03 16:00:00.000000','1033','2026-03-03 16:00:00.000000','2026-03-03 16:00:00.000000','2026-03-03 16:00:18.541020',0,NULL,NULL,11,1,1,'{"received":0,"answered":0,"sent":1,"shifts":{}}',0,NULL,NULL,'');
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
INSERT INTO "messages" VALUES(1,1,1,'15efd911c000000b','15efd911c000000b',1,NULL,0,'{"message_id":"179870106374.12646.7759094416601541598@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"wren@lanternworks.example","name":"Wren Adeyemi"},"subject":"Invitation: Press check (0)","exact_subject":"","text":"See you there.","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"","references":[],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"attachments":["invite.ics"],"invitation":{"title":"Press check","start":"2026-03-05T16:00:00Z","end":"2026-03-05T17:00:00Z","all_day":false,"location":"Dock 4","uid":"press-check@lanternworks.example","sequence":0,"cancelled":false,"floating":false},"automation":null,"no_reply":false,"list_id":"","unsubscribe_url":"","authentication":"pass"}','','["UNREAD","INBOX"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1);
INSERT INTO "messages" VALUES(2,1,1,'15efd911c000000a','15efd911c000000a',1,NULL,0,'{"message_id":"179870106374.12646.4843522397922064974@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"editors@typeweekly.example","name":"Type Weekly"},"subject":"This week in type","exact_subject":"","text":"Paper prices fell by a tenth across Europe this spring, the first drop in four years.\n\nA foundry in Lyon has revived a typeface that was last cast in metal in 1931.\n\nRisograph ink is scarce again, and two suppliers have closed their order books.\n\nJoin our open evening on Friday at 6pm.\n\nUnsubscribe","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"","references":[],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"attachments":[],"invitation":null,"automation":"newsletter","no_reply":true,"list_id":"issues.typeweekly.example","unsubscribe_url":"https://letters.typeweekly.example/leave","authentication":"pass"}','','["UNREAD","INBOX"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1);
INSERT INTO "messages" VALUES(3,1,1,'15efd911c0000009','15efd911c0000004',1,NULL,0,'{"message_id":"179870106373.12646.4792505501081029414@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"sana@quarry.example","name":"Sana Okafor"},"subject":"Re: Keys","exact_subject":"","text":"Who has key 5?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"179870106373.12646.9220520747997639019@demo.example","references":["179870106372.12646.4820462147170398753@demo.example","179870106372.12646.16751718798815945892@demo.example","179870106373.12646.12152523263905679412@demo.example","179870106373.12646.5592877930518358829@demo.example","179870106373.12646.9220520747997639019@demo.example"],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"attachments":[],"invitation":null,"automation":null,"no_reply":false,"list_id":"","unsubscribe_url":"","authentication":"pass"}','','["UNREAD","INBOX"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1);
INSERT INTO "messages" VALUES(4,1,1,'15efd911c0000008','15efd911c0000004',1,NULL,0,'{"message_id":"179870106373.12646.9220520747997639019@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"sana@quarry.example","name":"Sana Okafor"},"subject":"Re: Keys","exact_subject":"","text":"Who has key 4?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"179870106373.12646.5592877930518358829@demo.example","references":["179870106372.12646.4820462147170398753@demo.example","179870106372.12646.16751718798815945892@demo.example","179870106373.12646.12152523263905679412@demo.example","179870106373.12646.5592877930518358829@demo.example"],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"attachments":[],"invitation":null,"automation":null,"no_reply":false,"list_id":"","unsubscribe_url":"","authentication":"pass"}','','["UNREAD","INBOX"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1);
INSERT INTO "messages" VALUES(5,1,1,'15efd911c0000007','15efd911c0000004',1,NULL,0,'{"message_id":"179870106373.12646.5592877930518358829@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"sana@quarry.example","name":"Sana Okafor"},"subject":"Re: Keys","exact_subject":"","text":"Who has key 3?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"179870106373.12646.12152523263905679412@demo.example","references":["179870106372.12646.4820462147170398753@demo.example","179870106372.12646.16751718798815945892@demo.example","179870106373.12646.12152523263905679412@demo.example"],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"attachments":[],"invitation":null,"automation":null,"no_reply":false,"list_id":"","unsubscribe_url":"","authentication":"pass"}','','["UNREAD","INBOX"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1);
INSERT INTO "messages" VALUES(6,1,1,'15efd911c0000006','15efd911c0000004',1,NULL,0,'{"message_id":"179870106373.12646.12152523263905679412@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"sana@quarry.example","name":"Sana Okafor"},"subject":"Re: Keys","exact_subject":"","text":"Who has key 2?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"179870106372.12646.16751718798815945892@demo.example","references":["179870106372.12646.4820462147170398753@demo.example","179870106372.12646.16751718798815945892@demo.example"],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"attachments":[],"invitation":null,"automation":null,"no_reply":false,"list_id":"","unsubscribe_url":"","authentication":"pass"}','','["UNREAD","INBOX"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1);
INSERT INTO "messages" VALUES(7,1,1,'15efd911c0000005','15efd911c0000004',1,NULL,0,'{"message_id":"179870106372.12646.16751718798815945892@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"sana@quarry.example","name":"Sana Okafor"},"subject":"Re: Keys","exact_subject":"","text":"Who has key 1?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"179870106372.12646.4820462147170398753@demo.example","references":["179870106372.12646.4820462147170398753@demo.example"],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"attachments":[],"invitation":null,"automation":null,"no_reply":false,"list_id":"","unsubscribe_url":"","authentication":"pass"}','','["UNREAD","INBOX"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1);
INSERT INTO "messages" VALUES(8,1,1,'15efd911c0000004','15efd911c0000004',1,NULL,0,'{"message_id":"179870106372.12646.4820462147170398753@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"sana@quarry.example","name":"Sana Okafor"},"subject":"Keys","exact_subject":"","text":"Who has key 0?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"","references":[],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"attachments":[],"invitation":null,"automation":null,"no_reply":false,"list_id":"","unsubscribe_url":"","authentication":"pass"}','','["UNREAD","INBOX"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1);
INSERT INTO "messages" VALUES(9,1,1,'15efd911c0000003','15efd911c0000003',1,NULL,0,'{"message_id":"179870106372.12646.2394132253291121432@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"wren@lanternworks.example","name":"Wren Adeyemi"},"subject":"Posters","exact_subject":"","text":"Ines, could you tell me which of the two layouts you prefer for the catalogue?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"","references":[],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"attachments":[],"invitation":null,"automation":null,"no_reply":false,"list_id":"","unsubscribe_url":"","authentication":"pass"}','','["UNREAD","INBOX"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1);
INSERT INTO "messages" VALUES(10,1,1,'15efd911c0000002','15efd911c0000002',1,NULL,0,'{"message_id":"179870106371.12646.10371500374568666248@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"tobias@quarry.example","name":"Tobias Renn"},"subject":"Layouts","exact_subject":"","text":"Ines, could you tell me which of the two layouts you prefer for the catalogue?","to":[{"email":"ines@quarry.example","name":"Ines Marlow"}],"cc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"","references":[],"labels":["inbox","unread"],"hidden_text":"","quotes_earlier_mail":false,"attachments":[],"invitation":null,"automation":null,"no_reply":false,"list_id":"","unsubscribe_url":"","authentication":"pass"}','','["UNREAD","INBOX"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1);
INSERT INTO "messages" VALUES(11,1,1,'15efd911c0000001','15efd911c0000001',1,NULL,0,'{"message_id":"179870106371.12646.13125247074834302124@demo.example","sent_at":"2026-03-03T16:00:00Z","sender":{"email":"ines@quarry.example","name":"Ines Marlow"},"subject":"Proofs","exact_subject":"","text":"Wren, I''ll print them by Friday. Are they fine?","to":[{"email":"wren@lanternworks.example","name":"Wren Adeyemi"}],"cc":[],"reply_to":[],"delivered_to":[],"in_reply_to":"","references":[],"labels":["sent"],"hidden_text":"","quotes_earlier_mail":false,"attachments":[],"invitation":null,"automation":null,"no_reply":false,"list_id":"","unsubscribe_url":"","authentication":"unknown"}','','["SENT"]','2026-03-03 16:00:00.000000',NULL,'2026-03-03 16:00:00.000000',0,1);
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
INSERT INTO "people" VALUES(1,1,1,'wren@lanternworks.example',1,'{"address":"wren@lanternworks.example","name":"Wren Adeyemi","received":2,"answered":0,"sent":1,"started":1,"unattended":2,"automated":0,"first_sent_at":"2026-03-03T16:00:00Z","last_sent_at":"2026-03-03T16:00:00Z"}');
INSERT INTO "people" VALUES(2,1,1,'sana@quarry.example',0,'{"address":"sana@quarry.example","name":"Sana Okafor","received":6,"answered":0,"sent":0,"started":0,"unattended":6,"automated":0,"first_sent_at":null,"last_sent_at":null}');
INSERT INTO "people" VALUES(3,1,1,'tobias@quarry.example',0,'{"address":"tobias@quarry.example","name":"Tobias Renn","received":1,"answered":0,"sent":0,"started":0,"unattended":1,"automated":0,"first_sent_at":null,"last_sent_at":null}');
INSERT INTO "people" VALUES(4,1,1,'editors@typeweekly.example',0,'{"address":"editors@typeweekly.example","name":"Type Weekly","received":1,"answered":0,"sent":0,"started":0,"unattended":1,"automated":1,"first_sent_at":null,"last_sent_at":null}');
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
INSERT INTO "posts" VALUES(1,1,'a6ae5114be4eed56','digest','2026-03-03 16:00:00.000000','','[]','first','2026-03-03 16:00:00.000000',0,NULL,'needs_you',0,NULL,NULL,4,NULL,'1772553600.000000','ca9f2df193d6b0c0b5a68098c4d5235dd94ba9a920fecec0ba22a39c1141119e',0);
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
INSERT INTO "sends" VALUES(1,1,1,2,'{"sender":{"email":"ines@quarry.example","name":"Ines Marlow"},"to":[{"email":"tobias@quarry.example","name":"Tobias Renn"}],"cc":[],"subject":"Re: Layouts","in_reply_to":"179870106371.12646.10371500374568666248@demo.example","references":["179870106371.12646.10371500374568666248@demo.example"],"caution":""}','The second layout, please.',1,'V0000000004','2026-03-03 16:00:06.000000','2026-03-03 16:00:16.000000',0,0,0,NULL,NULL,NULL,0,0);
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
INSERT INTO "spend" VALUES(1,1,'2026-03-03 16:00:00.000000','classify','claude-haiku-5-5',300,45,5.25e-05);
INSERT INTO "spend" VALUES(2,1,'2026-03-03 16:00:00.000000','classify','claude-haiku-5-5',301,45,5.26000000000000046077e-05);
INSERT INTO "spend" VALUES(3,1,'2026-03-03 16:00:00.000000','summarize','claude-haiku-5-5',223,14,2.93e-05);
INSERT INTO "spend" VALUES(4,1,'2026-03-03 16:00:00.000000','classify','claude-haiku-5-5',297,45,5.22e-05);
INSERT INTO "spend" VALUES(5,1,'2026-03-03 16:00:00.000000','classify','claude-haiku-5-5',374,45,5.99e-05);
INSERT INTO "spend" VALUES(6,1,'2026-03-03 16:00:00.000000','draft','claude-sonnet-5-6',433,88,0.001746);
INSERT INTO "spend" VALUES(7,1,'2026-03-03 16:00:00.000000','draft','claude-sonnet-5-6',454,88,0.001788);
INSERT INTO "spend" VALUES(8,1,'2026-03-03 16:00:00.000000','draft','claude-sonnet-5-6',449,88,0.001778);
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
INSERT INTO "todos" VALUES(1,1,1,'15efd911c0000001','Wren, I''ll print them by Friday.','Wren Adeyemi','2026-03-07 05:59:00.000000',1,NULL,0);
INSERT INTO "todos" VALUES(2,1,2,'15efd911c0000002','Ines, could you tell me which of the two layouts you prefer for the catalogue?','Tobias Renn',NULL,0,NULL,0);
INSERT INTO "todos" VALUES(3,1,3,'15efd911c0000003','Ines, could you tell me which of the two layouts you prefer for the catalogue?','Wren Adeyemi',NULL,0,NULL,0);
INSERT INTO "todos" VALUES(4,1,4,'15efd911c0000009','Who has key 5?','Sana Okafor',NULL,0,NULL,0);
CREATE TABLE usage (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	meter TEXT NOT NULL, 
	units INTEGER NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_usage PRIMARY KEY (id), 
	CONSTRAINT fk_usage_account_id FOREIGN KEY(account_id) REFERENCES accounts (id) ON DELETE CASCADE
);
INSERT INTO "usage" VALUES(1,1,'gmail:1',673,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(2,1,'gmail:1',60,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(3,1,'gmail:1',10,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(4,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(5,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(6,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(7,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(8,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(9,1,'drafts:1',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(10,1,'drafts:1',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(11,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(12,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(13,1,'gmail:1',10,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(14,1,'drafts:1',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(15,1,'model',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(16,1,'slack:conversations',1,'2026-03-03 16:01:00.000000');
INSERT INTO "usage" VALUES(17,1,'slack:post:1',1,'2026-03-03 16:00:01.000000');
INSERT INTO "usage" VALUES(18,1,'gmail:1',10,'2026-03-03 16:01:02.000000');
INSERT INTO "usage" VALUES(19,1,'slack:chat.update',1,'2026-03-03 16:01:02.000000');
INSERT INTO "usage" VALUES(20,1,'gmail:1',15,'2026-03-03 16:01:02.000000');
INSERT INTO "usage" VALUES(21,1,'slack:chat.update',1,'2026-03-03 16:01:02.000000');
INSERT INTO "usage" VALUES(22,1,'slack:chat.update',1,'2026-03-03 16:01:06.000000');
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
INSERT INTO "wakeups" VALUES(1,1,'sync',1,'2026-03-03 16:00:18.541020',4,0);
INSERT INTO "wakeups" VALUES(2,1,'upkeep',1,'2026-03-04 06:00:00.000000',8,0);
INSERT INTO "wakeups" VALUES(3,1,'present',1,'2026-03-03 22:00:00.000000',17,0);
INSERT INTO "wakeups" VALUES(4,1,'consult',1,NULL,3,0);
INSERT INTO "wakeups" VALUES(5,1,'calendar',1,NULL,0,0);
INSERT INTO "wakeups" VALUES(6,1,'send',1,'2026-03-03 16:00:16.000000',0,0);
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
INSERT INTO "sqlite_sequence" VALUES('items',6);
INSERT INTO "sqlite_sequence" VALUES('entries',5);
COMMIT;
