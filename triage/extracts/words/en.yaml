# The notation is that of triage/deadlines/words/en.yaml. Every language has the same lists.
greetings: >-
  hi, hello, hey, hiya, dear, good morning, good afternoon, good evening, morning, greetings
sign_offs: >-
  thanks, thank you, many thanks, thanks again, thanks so much, thanks in advance, thx, best,
  all the best, best regards, kind regards, warm regards, regards, best wishes, cheers, sincerely,
  yours, love, warmly, take care, talk soon, sent from my
small_talk: >-
  hope you, hope this, hope all, hope your, hope everything, how are you, trust you,
  sorry to bother, have a great, have a good, have a nice, happy reading, happy monday, happy friday
boilerplate: >-
  unsubscribe*, subscrib*, opt out, opt-out, preferences, in your browser, in browser, in a browser,
  web version, view online, read online, view this email, trouble viewing, not displaying,
  click here, read more, learn more, shop now, privacy policy, terms of service, terms of use,
  all rights reserved, copyright, you received this, you are receiving, you're receiving,
  was sent to, forward this, forwarded this, follow us, address book, mailing address, mailing list,
  do not reply, reply to this, in this issue, welcome to, welcome back, thanks for reading,
  thank you for reading, see you next, sponsor*, advertis*, download the app, contact us, sign up,
  be removed, table of contents, p.o. box, click on, click the, site map, brought to you

# A promise is one of `promises` with one of `tasks` that is not part of something `vague`.
promises: >-
  i'll, i will, i shall, we'll, we will, i'm going to, i am going to, we're going to,
  we are going to, i promise, will send, will call, will get, will have, will forward, let me send,
  let me get, let me book, you'll have, you will have, i'm sending
tasks: >-
  send, sending, email, mail, forward, share, call, phone, ring, text, draft, write, prepare,
  put together, pull together, book, schedule, set up, arrange, organi*, order, pay, transfer, wire,
  refund, sign, countersign, submit, file, upload, post, publish, ship, deliver, bring, drop off,
  pick, collect, fix, update, finish, complete, review, revise, introduce, invite, confirm, cancel,
  renew, approve, ask, talk to, speak to, speak with, check with, create, add, remove, run, test,
  deploy, return, circulate, provide, issue, print, buy, get you, get .. to you, get .. done,
  have .. ready, have .. to you, have .. done, have .. by, get .. over, make the, handle the,
  take care of
vague: >-
  get back to you, get back, review .. and, take a look, have a look, keep you updated, update you,
  talk to you, speak to you, speak with you, call it, on a call, on the phone, on call
hedges: >-
  maybe, perhaps, probably, might, try to, if, unless, someday, at some point, hopefully, not sure,
  whether, otherwise, or i, think i, think we, one of these days, have until, said
negations: not, never, no longer, no need
clause_starts: but, because, although, so
