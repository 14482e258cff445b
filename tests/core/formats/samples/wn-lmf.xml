<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource xmlns:dc="http://purl.org/dc/elements/1.1/">
  <Lexicon id="hi" label="Sample" language="hi" email="" license="" version="1">
    <LexicalEntry id="w1">
      <Lemma writtenForm="सोना" partOfSpeech="n"/>
      <Form writtenForm="सोने"/>
      <Sense id="hi-gold__1.27.00.." synset="hi-1874-n"/>
    </LexicalEntry>
    <LexicalEntry id="w2">
      <Lemma writtenForm="स्वर्ण" partOfSpeech="n"/>
      <Sense id="w2-1" synset="hi-1874-n"/>
    </LexicalEntry>
    <LexicalEntry id="w3">
      <Lemma writtenForm="सोना" partOfSpeech="v"/>
      <Sense id="w3-1" synset="hi-42-v"><SenseRelation relType="also" target="w2-1"/></Sense>
    </LexicalEntry>
    <Synset id="hi-1874-n" ili="i1" partOfSpeech="n"><Definition>एक पीली धातु</Definition></Synset>
    <Synset id="hi-42-v" ili="" partOfSpeech="v">
      <Definition>नींद लेना</Definition>
      <Example>वह सो गया</Example>
    </Synset>
  </Lexicon>
</LexicalResource>
