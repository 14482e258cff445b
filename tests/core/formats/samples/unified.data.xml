<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="hi">
<text id="d0">
<sentence id="d0.s0">
<instance id="d0.s0.t0" lemma="सोना" pos="NOUN">सोना</instance>
<instance id="d0.s0.t1" lemma="महँगा" pos="ADJ">महँगा</instance>
<wf lemma="होना" pos="VERB">है</wf>
<wf lemma="।" pos=".">।</wf>
</sentence>
<sentence id="d0.s1">
<wf lemma="वह" pos="PRON">वह</wf>
<instance id="d0.s1.t0" lemma="सोना" pos="VERB">सो</instance>
<wf lemma="जाना" pos="VERB">गया</wf>
<wf lemma="।" pos=".">।</wf>
</sentence>
</text>
</corpus>
