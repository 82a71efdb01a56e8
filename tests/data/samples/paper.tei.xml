<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title level="a" type="main">Café Acoustics: A Sample</title></titleStmt>
      <sourceDesc><biblStruct><analytic>
        <author><persName><forename>First</forename><surname>Author</surname></persName></author>
        <author><persName><forename>Second</forename><surname>Author</surname></persName></author>
        <author><affiliation><orgName>Sample University</orgName></affiliation></author>
      </analytic></biblStruct></sourceDesc>
    </fileDesc>
    <profileDesc><abstract><div>
      <p><s>We measure the noise in 12 cafés.</s><s>Soft ceilings halve it – at a naïve cost of €40 a seat.</s></p>
    </div></abstract></profileDesc>
  </teiHeader>
  <text>
    <body>
      <div><head n="1">Introduction</head>
        <p>Loud rooms drive guests away,<ref type="foot">1</ref> as the survey in Fig. <ref type="figure">1</ref>
          shows. Owners seldom know which surface is to blame.</p></div>
      <div><head n="1.1.">Contributions</head>
        <list><item>We give a “two-minute” test.</item><item>We rank the usual remedies.</item></list></div>
      <div><head n="2">Results</head>
        <p>The echo falls to 10<hi rend="superscript">-3</hi> of its level when α ≥ 0.8:</p>
        <formula>T = 0.16 V / A</formula></div>
      <figure><head>Fig. 1 :</head><label>1</label><figDesc>Figure 1: Noise by hour.</figDesc></figure>
      <figure><head>(</head><figDesc>Stray text that is no caption.</figDesc></figure>
      <note place="foot" n="1">A footnote is no sentence.</note>
    </body>
    <back>
      <div type="acknowledgement"><div><p>We thank the owners.</p></div></div>
      <div type="references"><listBibl><biblStruct><note>A placeholder.</note></biblStruct></listBibl></div>
    </back>
  </text>
</TEI>
