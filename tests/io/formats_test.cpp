#include "tests/io/formats_test.h"

#include <nlohmann/json.hpp>

#include "engine/io/words.h"
#include "tests/support/reference_data.h"

namespace weft::test {
namespace {

TEST_F(Formats, MatrixMarketHasEveryFieldAndSymmetry) {
  const std::string sparse = "%%MatrixMarket matrix coordinate ";
  const std::string dense = "%%MatrixMarket matrix array ";
  expect_graphs({
      {"%MatrixMarket matrix coordinate pattern symmetric\n% c\n3 3 1\n2 1\n", "1-2 3"},
      {sparse + "real general\n2 2 2\n1 2 .5\n2 1 .5\n", "1-2=0.5"},
      {sparse + "integer general\n2 2 3\n1 2 3\n2 1 4\n1 1 0\n", "1>1=0 1>2=3 2>1=4"},
      {sparse + "real skew-symmetric\n2 2 1\n2 1 3\n", "1>2=-3 2>1=3"},
      {sparse + "complex hermitian\n2 2 1\n2 1 3 -4\n", "1-2=5"},
      {dense + "real general\n2 2\n0\n7\n0\n0\n", "2>1=7"},
      {dense + "integer symmetric\n3 3\n0\n1\n0\n0\n2\n0\n", "1-2=1 2-3=2"},
      {dense + "real skew-symmetric\n2 2\n1\n", "1>2=-1 2>1=1"},
  });
  expect_errors({
      {sparse + "pattern general\n3 3 2\n1 2\n", ", line 3: the file is cut off after 1 of 2"},
      {sparse + "pattern general\n3 3 1\n1 2\n2 3\n", ", line 4: the size line promises"},
      {sparse + "pattern general\n3 3 1\n0 2\n", ", line 3: the row 0 is not between"},
      {sparse + "real general\n3 3 1\n1 2\n", ", line 3: the entry's value is missing"},
      {sparse + "real general\n3 4 0\n", ", line 2: the matrix has 3 rows and 4"},
      {sparse + "real general\n1099511627776 1099511627776 1\n", ", line 2: 1,099,511,627,776"},
      {sparse + "real general\n2 2 1099511627776\n", ", line 2: the file is cut off"},
      {sparse + "boolean general\n", ", line 1: the banner has 'boolean'"},
  });
}

TEST_F(Formats, GmlKeepsAttributes) {
  const auto graph = load(
                         "Creator \"x\"\ngraph [ directed 1 # arcs\n"
                         "node [ label \"A&M [&eacute;&#x263A;&amp;&#55296;]\" id -3 age NaN ]\n"
                         "edge [ source -3 target 8000000001 value 9 weight 2.5E-3 ]\n"
                         "node [ id 8000000001 graphics [ x 1 fill \"#FF0000\" ] age 7 "
                         "town \"Köln\" ] ]")
                         .graph;
  EXPECT_EQ(describe(*graph), "-3>8000000001=0.0025");
  EXPECT_EQ(
      attributes(graph->attributes),
      "label:text=A&M [é☺&&#55296;]| age:integer=|7 x:real=|1 color:text=|#ff0000 town:text=|Köln");
  EXPECT_EQ(attributes(graph->edge_attributes), "value:integer=9");
}

TEST_F(Formats, NestedGmlIsFlattened) {
  const LoadedGraph loaded = load(
      "graph [ node [ id 1 graphics [ center [ x 3 y 4 ] ] graph [ node [ id 2 ] node [ id 3 ] "
      "edge [ source 2 target 3 ] ] ] edge [ source 1 target 3 ] ]");
  EXPECT_EQ(describe(*loaded.graph), "1-3 2-3");
  EXPECT_EQ(attributes(loaded.graph->attributes), "x:real=3|| y:real=4||");
  EXPECT_THAT(loaded.notes, Contains("Flattened 1 nested graph."));
}

TEST_F(Formats, BadGmlNamesTheLineAndCause) {
  expect_errors({
      {"graph [\nnode [ id 1 ]\n", ", line 2: the file is cut off"},
      {"graph [\nnode [ id 1 label \"a\n]\n]", ", line 2: a quote is opened"},
      {"graph [\nnode [ id 1 ]\nnode [ id 1 ] ]", ", line 3: an earlier node has the id"},
      {"graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ] ]", ", line 3: no node has the id '2'"},
      {"graph [\nnode [ label \"a\" ] ]", ", line 2: this node has no id"},
      {"graph [\nnode [ id 1 ] edge [ source 1 ] ]", ", line 2: this edge has no target"},
      {"graph [\nnode [ id ] ]", ", line 2: the key 'id' has no value"},
  });
}

TEST_F(Formats, ATuDataSetIsReadFromItsFolderOrItsEdges) {
  const std::string edges = folder.write("X_A.txt", "1, 2\n2, 1\n3, 4\n4, 3\n");
  folder.write("X_graph_indicator.txt", "1\n1\n2\n2\n2\n");
  folder.write("X_node_attributes.txt", "1, 0.5\n2, 0.5\n3, 1\n4, 1\n5, 2\n");
  folder.write("X_edge_labels.txt", "7\n7\n8\n8\n");
  folder.write("X_graph_labels.txt", "1\n-1\n");
  for (const std::string& path : {edges, folder.path("")}) {
    const auto graph = load_graph(*host, path).graph;
    EXPECT_EQ(describe(*graph), "1-2 3-4 5");
    EXPECT_EQ(
        attributes(graph->attributes),
        "graph:integer=1|1|2|2|2 graph_label:integer=1|1|-1|-1|-1 attribute_1:integer=1|2|3|4|5 "
        "attribute_2:real=0.5|0.5|1|1|2");
    EXPECT_EQ(attributes(graph->edge_attributes), "label:integer=7|8");
  }
  folder.write("X_node_labels.txt", "1\n1\n");
  EXPECT_EQ(outcome_of(edges), "X_node_labels.txt: it has 2 lines, and should have 5");
  folder.write("X_A.txt", "1, 2\n2, 9\n");
  EXPECT_EQ(outcome_of(edges), "X_A.txt, line 2: '9' is not among the 5 vertices");
}

TEST_F(Formats, WhatOnlyLooksLikeEdgesIsAskedAboutOrRefused) {
  const std::string unclear = "it is not clear which two columns";
  for (const auto& [text, cause] :
       Cases{{"TF,target,source\nA,B,TRRUST\nC,A,ENCODE\nC,D,TRRUST\nA,F,ENCODE\n", unclear},
             {"source,drug,target\nx,d1,p\nx,d2,q\ny,d3,p\n", unclear},
             {"0,0,1,4\n1,0,2,5\n2,0,3,3\n3,1,2,6\n4,1,3,3\n5,2,3,1\n", unclear},
             {"emp_id,name,manager_id\n1,Ann,NULL\n2,Bob,1\n3,Cy,1\n", unclear},
             {"P\tof\tF\nB\tof\tG\nR\tof\tI\nL\tin\tF\nO\tin\tG\n", unclear},
             {",a,b,Total\na,0,2,2\nb,1,0,1\nTotal,1,2,3\n", "looks like totals"},
             {"src  dst\n---  ---\n1    2\n", "database shell"},
             {"(1, 2)\n(2, 3)\n", "tuples"},
             {"1: 2 3\n2: 1 3\n", "after colons"},
             {"a 1\nb {'weight': 2}\nb 0\n", "multiline"}}) {
    EXPECT_THAT(outcome(text), HasSubstr(cause)) << text;
  }
  expect_graphs({{"from ,to ,weight ,kind \na,b,1,x\nb,c,2,y\nc,a,3,x\n", "a-b=1 a-c=3 b-c=2"},
                 {"First Node,Second Node,Kind of tie\na,b,x\nb,c,y\nc,a,x\n", "a-b a-c b-c"},
                 {"from,to\n1e+05,5\n100000,6\n", "100000-5 100000-6"},
                 {"5,0,2,0,0\n6,2,0,3,0\n7,0,3,0,1\n8,0,0,1,0\n", "5-6=2 6-7=3 7-8=1"}});
}

TEST_F(Formats, LabelledGraphsKeepTheirLabels) {
  const auto mined = load("t # 0\nv 0 7\nv 1 C\nv 2 7\ne 2 1 x\ne 0 1 y\nt # 1\nv 0 1\nt # -1\n");
  EXPECT_EQ(describe(*mined.graph), "0-1 1-2 1:0");
  EXPECT_EQ(attributes(mined.graph->attributes), "label:text=7|C|7|1 graph:integer=0|0|0|1");
  EXPECT_EQ(attributes(mined.graph->edge_attributes), "label:text=x|y");
  EXPECT_THAT(mined.notes, Contains("Read a set of 2 graphs."));
  EXPECT_EQ(outcome("t # 0\nv 0 5\nv 1 5\nt # 1\nt # 2\nv 0 5\n"), "0 1 2:0");
  save(*mined.graph, "set.lg");
  EXPECT_EQ(folder.read("set.lg"), "t # 0\nv 0 7\nv 1 C\nv 2 7\ne 2 1 x\ne 0 1 y\nt # 1\nv 0 1\n");
  EXPECT_THAT(outcome("t # 0\nv 0 5\nv 1 6\nt # 1\nv 0 5\ne 0 1\n"),
              HasSubstr("line 6: no node has the id '1:1'"));
  EXPECT_EQ(attributes(load("t 2 1\nv 0 5 1\nv 1 6 1\ne 0 1\n").graph->attributes),
            "label:integer=5|6");
  expect_errors({
      {"t 2 2\nv 0 5 1\nv 1 6 1\ne 0 1\n", ", line 4: the t line promises 2 vertices and 2 edges"},
      {"t # 0\nv 0 5\nv 1 6\ne 0 2\n", ", line 4: no node has the id '2'"},
      {"t # 0\nv 0 5\nv 1 6\ne 0\n", ", line 4: the edge has no target"},
  });
}

TEST_F(Formats, MetisHasEveryFormatCode) {
  expect_graphs({
      {"% c\n4 2\n2\n1 4\n\n% c\n2\n", "1-2 2-4 3"},
      {"4 2\n2\n1 3\n2\n", "1-2 2-3 4"},
      {"3 2 001\n2 5\n1 5 3 7\n2 7\n", "1-2=5 2-3=7"},
      {"3 2\n2 4\n1 3\n", "1-3 2-3 2-4"},
  });
  EXPECT_EQ(attributes(load("2 1 111 2\n9 1 2 2 5\n8 3 4 1 5\n").graph->attributes),
            "vertex_size:integer=9|8 weight:integer=1|3 weight_2:integer=2|4");
  options.format = "metis";
  expect_errors({
      {"3 2\n2\n1 3\n", ", line 3: the file is cut off after 2 of 3"},
      {"2 1\n2\n1\n1\n", ", line 4: the header promises 2 vertices"},
      {"2 5\n2\n1\n", ", line 3: the header promises 5 edges"},
      {"2 1\n1\n0\n", ", line 3: METIS numbers vertices from 1"},
      {"2 1\n3\n1\n", ", line 2: the neighbour 3 is not between 1 and 2"},
      {"1099511627776 1\n", ", line 1: 1,099,511,627,776 vertices are over the limit"},
  });
  options.format = "adjacency";
  expect_graphs({{"4 2\n1\n0 3\n\n1\n", "0-1 1-3 2"}, {"3 2\n1 2\n\n\n", "0-1 0-2"}});
}

TEST_F(Formats, DimacsIsDirectedUnlessSymmetric) {
  expect_graphs({
      {"c road\np sp 3 2\na 1 2 5\nc\na 2 1 6\n", "1>2=5 2>1=6 3"},
      {"p sp 2 2\na 1 2 5\na 2 1 5\n", "1-2=5"},
      {"p edge 3 2\ne 1 2\ne 2 3\n", "1-2 2-3"},
      {"p col 2 1\nn 1 4\ne 1 2\ne 2 1\n", "1-2"},
  });
  expect_errors({
      {"p sp 3 3\na 1 2 5\na 2 3 5\n", ", line 3: the p line promises 3 edges"},
      {"p edge 2 2\ne 1 2\ne 1 3\n", ", line 3: the target 3 is not between 1 and 2"},
  });
}

TEST_F(Formats, SifNamesMayHoldSpacesIfTabsSeparate) {
  expect_graphs({{"a pp b c\nb pd c\nd\n", "a-b a-c b-c d"}, {"a 1\tpp\tb 2\n", "a 1-b 2"}});
  EXPECT_EQ(attributes(load("a pp b\nb pd c\n").graph->edge_attributes), "interaction:text=pp|pd");
  expect_errors({{"a pp b\nb pp c\nc pp\n", ", line 3: the line has a source and a relation"}});
  EXPECT_EQ(outcome_of(folder.write("g.adjlist", "#by NetworkX\n0 1 2\n1 2\n3\n")),
            "0-1 0-2 1-2 3");
}

TEST_F(Formats, PajekHasEverySection) {
  expect_graphs({
      {"*Vertices 3\n*Arcs\n*Edges\n1 2\n", "1-2 3"},
      {"*network n\n% c\n*vertices 3\n*arcs\n1 2 .5\n*EDGES\n2 3 2\n", "1>2=0.5 2>3=2 3>2=2"},
      {"*Vertices 3\n*Arcslist\n1 2 3\n", "1>2 1>3"},
      {"*Vertices 3\n*Edgeslist\n3 1 2\n", "1-3 2-3"},
      {"*Vertices 2\n*Matrix\n0 3\n3 0\n", "1-2=3"},
      {"*Vertices 2\n*Matrix\n0 3\n0 0\n", "1>2=3"},
      {"*Vertices 3 1\n*Matrix\n4 5\n", "1-2=4 1-3=5"},
  });
  const LoadedGraph project = load(
      "*Network one\n*Vertices 2\n2 \"a, &#34;b\" 0.1 0.2 0.5 box ic Red [1-3]\n1 c\n"
      "*Arcs :1 \"likes\"\n1 2 1 l \"x y\"\n*Partition club\n*Vertices 2\n7\n8\n"
      "*Network two\n*Vertices 9\n*Edges\n8 9\n");
  EXPECT_EQ(attributes(project.graph->attributes),
            "label:text=c|a, \"b x:real=|0.1 y:real=|-0.2 z:real=|0.5 shape:text=|box "
            "color:text=|#ff0000 start:integer=|1 end:integer=|3 club:integer=7|8");
  EXPECT_EQ(attributes(project.graph->edge_attributes), "relation:text=likes label:text=x y");
  EXPECT_THAT(project.notes, Contains("Read the first of 2 graphs."));
  expect_errors({
      {"*Vertices 2\n*Edges\n1 3\n", ", line 3: the target 3 is not between"},
      {"*Vertices 2\n*Edges\n1 2 heavy\n", ", line 3: the weight 'heavy'"},
      {"*Vertices 2\n1 \"a\n", ", line 2: a quote is opened"},
      {"*Vertices 2\n*Matrix\n0 1\n", ", line 3: the matrix is cut off"},
  });
}

TEST_F(Formats, DotFollowsItsGrammar) {
  expect_graphs({
      {"/* x -> y */ DiGraph g { graph [ a=b ]; size=\"6,6\"\na->b->a // c\n#line\nlone }",
       "a>b b>a lone"},
      {"graph{{a b}--subgraph s{c;{d}}}", "a-c a-d b-c b-d"},
      {R"(graph { a:n -- b:p:s, "c" + "d" [x=1][y=2;z] })", "a-b a-cd"},
      {"graph { -1.5--2; \"a\\\"\\\nb\" -- <<i>c</i>> }", "-1.5-2 <i>c</i>-a\"b"},
      {"graph { edge [weight=2] a--b {edge [weight=3] b--c} c--d; a--b }", "a-b=4 b-c=3 c-d=2"},
      {"strict graph { a--b [weight=2] b--a [weight=1e-3] a--b }", "a-b=0.001"},
      {"graph { subgraph s {a} subgraph s {b} subgraph s {} -- c }", "a-c b-c"},
      {"graph { subgraph s {edge [weight=2] {a}} subgraph s {b--c} d--subgraph s }",
       "a-d=1 b-c=2 b-d=1 c-d=1"},
      {"graph { subgraph s {a} subgraph t { subgraph s {b} -- c } }", "a b-c"},
  });
  const auto graph = load(
                         "graph { a; node [label=\"\\N!\", color=red] b [pos=\"1,2!\"]; a; c "
                         "[label=<x<br/>&amp;>, fillcolor=\"#ABC\"] }")
                         .graph;
  EXPECT_EQ(attributes(graph->attributes),
            "label:text=|b!|x& color:text=|#ff0000|#aabbcc x:real=|1| y:real=|2|");
  expect_errors({
      {"digraph {\na -> b\n", ", line 2: the file is cut off"},
      {"digraph {\na -- b }", ", line 2: in a digraph, '->' was expected"},
      {"graph {\na [label=\"x]\n}", ", line 2: a quote is opened"},
      {"graph { a }\nb -- c }", ", line 2: 'b' follows the graph's closing }"},
  });
}

TEST_F(Formats, GraphmlHasDefaultsNestingAndPictures) {
  const LoadedGraph loaded = load(R"(
    <?xml version="1.0"?><!-- <gexf> --><g:graphml xmlns:g="http://graphml.graphdrawing.org/xmlns">
    <g:key id="w" for="edge" attr.name="weight" attr.type="double"><g:default>2.5</g:default></g:key>
    <g:key id="z" for="node" attr.name="zip" attr.type="string"><g:default>1</g:default></g:key>
    <g:key id="o" for="node" attr.name="ok" attr.type="boolean"/>
    <g:key id="y" for="node" yfiles.type="nodegraphics"/>
    <g:graph edgedefault="undirected">
      <g:edge source="a" target="b" directed="true"><g:data key="w"> 4 </g:data></g:edge>
      <g:node id="a"><g:data key="z"><![CDATA[<]]>&#233;</g:data><g:port name="p"/>
        <g:graph><g:node id="b"><g:data key="o">1</g:data></g:node></g:graph>
        <g:data key="y"><y:ShapeNode><y:Geometry x="1" y="2" width="4" height="6"/>
          <y:Fill color="#FFCC00"/><y:NodeLabel>Ant<y:LabelModel> </y:LabelModel></y:NodeLabel></y:ShapeNode></g:data>
      </g:node>
      <g:edge source="b" target="c"/><g:hyperedge><g:endpoint node="a"/></g:hyperedge>
    </g:graph></g:graphml>)");
  EXPECT_EQ(describe(*loaded.graph), "a>b=4 b>c=2.5 c>b=2.5");
  EXPECT_EQ(attributes(loaded.graph->attributes),
            "zip:text=<é|1|1 ok:boolean=|true| x:real=3|| y:real=-5|| color:text=#ffcc00|| "
            "label:text=Ant||");
  for (const char* note : {"Flattened 1 nested", "Skipped 1 hyperedge", "Added 1 vertex"}) {
    EXPECT_THAT(loaded.notes, Contains(StartsWith(note)));
  }
  EXPECT_EQ(outcome("<?xml version='1.0' encoding='ISO-8859-2'?><graphml><graph><node "
                    "id='\xB3'/></graph></graphml>"),
            "ł");
}

TEST_F(Formats, GexfHasEveryVersion) {
  for (const std::string space :
       {"www.gexf.net/1.1draft", "www.gexf.net/1.2draft", "gexf.net/1.3"}) {
    const auto graph = load("<gexf xmlns='http://" + space + R"('><graph defaultedgetype="directed">
      <attributes class="node"><attribute id="0" title="size" type="integer"><default>1</default></attribute></attributes>
      <attributes class="edge"><attribute id="0" title="km" type="float"/></attributes>
      <nodes><node id="a" label="Room"><viz:position x="-1.5" y="2e1"/><viz:color r="1" g="2" b="255"/>
        <nodes><node id="b" label="Room"><attvalues><attvalue for="0" value="3"/></attvalues>
          <viz:size value="9"/><viz:color hex="#336699"/></node></nodes></node><node id="c"/></nodes>
      <edges><edge source="a" target="b" weight="0.5"><attvalues><attvalue for="0" value="7"/></attvalues></edge>
        <edge source="b" target="c" type="mutual"/></edges></graph></gexf>)")
                           .graph;
    EXPECT_EQ(describe(*graph), "a>b=0.5 b>c=1 c>b=1");
    EXPECT_EQ(attributes(graph->attributes),
              "size:real=1|9|1 label:text=Room|Room| color:text=#0102ff|#336699| "
              "size_data:integer=|3| x:real=-1.5|| y:real=20||");
    EXPECT_EQ(attributes(graph->edge_attributes), "km:real=7|");
  }
}

TEST_F(Formats, BadXmlNamesTheLineAndCause) {
  const std::string start = "<graphml>\n<graph>\n";
  const std::string secret = folder.write("secret", "hidden");
  expect_errors({
      {start + "<node id='a'/>\n<edge sou", ", line 4: the file is cut off"},
      {start + "<node id='a'/>\n", ", line 3: the file is cut off"},
      {start + "<node id='A&M'/>", ", line 3: the XML is wrong"},
      {start + "<node id='a'/><node id='a'/>", ", line 3: an earlier node has the id"},
      {start + "<edge source='a'/>", ", line 3: this edge has no target"},
      {"<!DOCTYPE graphml [<!ENTITY s SYSTEM '" + secret + "'>]>\n" + start +
           "<node id='a'><data key='k'>&s;</data></node></graph></graphml>",
       ", line 4: Weft does not read external entities"},
      {"<?xml version='1.0'?>\n<graph label='a b'/>", ": this looks like XML that is neither"},
  });
}

TEST_F(Formats, JsonFollowsManyConventions) {
  for (
      const char* text :
      {R"({"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": "a", "target": "b", "value": 2}]})",
       R"({"edges": [{"from": "a", "to": "b", "weight": 2e0}], "nodes": ["a", "b"]})",
       R"({"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": 0, "target": 1, "weight": 2}]})",
       R"({"nodes": [{"key": "a"}, {"key": "b"}], "edges": [{"source": "a", "target": "b", "attributes": {"weight": 2}}]})",
       R"({"graph": {"directed": false, "nodes": {"a": {}, "b": {}}, "edges": [{"source": {"id": "a"}, "target": {"id": "b"}, "weight": 2}]}})",
       R"({"elements": {"nodes": [{"data": {"id": "a"}}, {"data": {"id": "b"}}], "edges": [{"data": {"source": "a", "target": "b", "weight": 2}}]}})",
       R"([{"data": {"id": "a"}}, {"data": {"id": "e", "source": "a", "target": "b", "weight": 2}}, {"data": {"id": "b"}}])",
       R"([["a", "b", 2]])"}) {
    EXPECT_EQ(outcome(text), "a-b=2") << text;
  }
  expect_graphs({
      {R"({"nodes": [{"name": "b"}, {"name": "a"}], "links": [{"source": "a", "target": "b"}], "directed": true})",
       "1>0"},
      {R"({"nodes": [{"id": 1}, {"id": 18446744073709551621}], "links": [[18446744073709551621, 1]]})",
       "1-18446744073709551621"},
  });
  EXPECT_EQ(
      attributes(
          load(
              R"([{"data": {"id": "a", "name": "A", "zip": "7", "n": 7, "tags": ["p", "q"], "is": {"ok": true}},
                                 "position": {"x": 1, "y": 2}, "selected": false}])")
              .graph->attributes),
      "x:real=1 y:real=-2 label:text=A name:text=A zip:text=7 n:integer=7 tags:text=p, q "
      "is.ok:boolean=true");
  expect_errors({
      {"{\"nodes\": [\n{\"id\": 1}", ", line 2: the file is cut off"},
      {"{\"nodes\": [\n{\"id\": 1,}]}", ", line 2: the JSON is wrong"},
      {"{\"nodes\": [1],\n\"links\": [[1, 5]]}", ", line 2: the edge names '5'"},
      {R"({"name": "x"})", ": this JSON has no list"},
  });
}

TEST_F(Formats, ALineMayBeLongerThanABlock) {
  const std::string id = repeated("☺", 1500000);
  for (const std::string& text : {R"([["a", ")" + id + "\"]]", "graph { a -- " + id + " }"}) {
    EXPECT_TRUE(load(text).graph->ids[1] == id);
  }
}

TEST_F(Formats, GmlListsBecomeText) {
  const auto graph =
      load(
          "Creator \"yFiles\" graph [ node [ id 1 tags \"x\" tags \"y\" meta [ age 3 ] "
          "graphics [ x 1 y 2 ] ] node [ id 2 tags \"_networkx_list_start\" tags \"q\" ] "
          "edge [ source 1 target 2 year 2001 year 2002 directed \"N\" ] ]")
          .graph;
  EXPECT_EQ(attributes(graph->attributes),
            "x:real=1| y:real=-2| tags:text=x, y|q meta.age:integer=3|");
  EXPECT_EQ(attributes(graph->edge_attributes), "year:text=2001, 2002 directed:text=N");
}

TEST_F(Formats, TimesOfGexfAndPajekBecomeColumns) {
  const auto graph = load(R"(<gexf><graph mode="dynamic">
      <attributes class="node"><attribute id="0" title="score" type="integer"/></attributes>
      <nodes><node id="a" start="2000"><attvalues><attvalue for="0" value="9" start="2010"/>
        <attvalue for="0" value="1" start="999" end="2009"/></attvalues></node><node id="b"/></nodes>
      <edges><edge source="a" target="b"><spells><spell start="5" end="6"/><spell start="1" end="2"/></spells></edge>
        <edge source="a" target="b" timestamp="7"/></edges></graph></gexf>)")
                         .graph;
  EXPECT_EQ(attributes(graph->attributes),
            "score:integer=9| score_history:text=999..2009: 1, 2010..: 9| start:integer=2000|");
  EXPECT_EQ(attributes(graph->edge_attributes),
            "start:integer=1|7 end:integer=6|7 spells:text=1..2, 5..6|");
  EXPECT_EQ(
      attributes(
          load("*Vertices 2\n*Edges\n1 2 1 [1-2, 4] l x\n2 1 [3-*]\n").graph->edge_attributes),
      "start:integer=1|3 end:integer=4| spells:text=1..2, 4| label:text=x|");
}

TEST_F(Formats, JsonLosesNoListUnsaid) {
  const std::string nodes = R"("nodes": [{"id": "a"}, {"id": "b"}])";
  expect_graphs({
      {"{" + nodes + R"(, "relationships": [{"fromId": "a", "toId": "b"}]})", "a-b"},
      {R"({"graph": {)" + nodes + R"(, "edges": [{"source": "a", "target": "b"}]}})", "a>b"},
      {R"([{"src": "a", "dst": "b"}])", "a-b"},
  });
  expect_errors({{"{" + nodes + R"(, "ties": [["a", "b"]]})",
                  ", line 1: Weft does not know what the list 'ties'"}});
  EXPECT_THAT(load("{" + nodes + R"(, "edges": [["a", "b"]], "more": [{"x": 1}]})").notes,
              Contains("Skipped what is under 'more'."));
}

TEST_F(Formats, NetworkxKeepsAllItsKeys) {
  const auto graph =
      load(
          "(0, 1) b {'weight': np.float64(2.0), 'note': \"it's, a: b\", 'at': [1, 2]}\n"
          "b c {'note': '7', 'ok': True, 'none': None}\nc d {}\n")
          .graph;
  EXPECT_EQ(describe(*graph), "(0, 1)-b=2 b-c=1 c-d=1");
  EXPECT_EQ(attributes(graph->edge_attributes),
            "note:text=it's, a: b|7| at:text=[1, 2]|| ok:boolean=|true|");
  expect_graphs({{"New York,Rome,{'weight': 2, 'color': 'red'}\n", "New York-Rome=2"}});
  expect_errors(
      {{"a b {}\nNew York Rome {}\n", ", line 2: the two ids in 'New York Rome' cannot"}});
}

TEST_F(Formats, UcinetHasEveryForm) {
  expect_graphs({
      {"dl n=3\ndata:\n0 1 0\n1 0 1\n0 1 0\n", "1-2 2-3"},
      {"DL N = 3, format = fullmatrix\nlabels:\nann,\"b b\"\ncy\ndata:\n0 2 0 0 0\n3 0 0 0",
       "ann>b b=2 b b>cy=3"},
      {"dl n=2 labels embedded\ndata:\n x y\ny 4 0\nx 0 0\n", "y>x=4"},
      {"dl n=3 format=lowerhalf diagonal absent\ndata:\n5\n0 6\n", "1-2=5 2-3=6"},
      {"dl n=3 format=upperhalf\ndata:\n0 5 0\n0 6\n0\n", "1-2=5 2-3=6"},
      {"dl n=4 format=edgelist1\nlabels embedded:\ndata:\nAnn Bob 2\nbob Cy\n",
       "4 Ann>Bob=2 Bob>Cy=1"},
      {"dl n=3 format=nodelist1\ndata:\n1 2 3\n2\n", "1>2 1>3"},
      {"dl nr=2 nc=2\nrow labels:\na b\ncolumn labels:\nx y\ndata:\n1 1\n0 1\n", "a-x a-y b-y"},
      {"dl nr=1, nc=2 format=edgelist2\ndata:\n1 1\n1 2\n", "1-1_2 1-2_2"},
  });
  EXPECT_EQ(attributes(load("dl n=2 nm=2\nmatrix labels:\nkin work\ndata:\n0 1 0 0\n0 0 3 0\n")
                           .graph->edge_attributes),
            "relation:text=kin|work");
  expect_errors({
      {"dl n=2\ndata:\n0 1\n1\n", ", line 4: the file is cut off"},
      {"dl n=2\ndata:\n0 1\n1 0\n1\n", ", line 5: there are more values"},
      {"dl n=2 format=edgelist1\ndata:\n1 3\n", ", line 3: '3' is not a number from 1 to 2"},
      {"dl n=2 format=blockmatrix\ndata:\n", ", line 1: Weft does not read the DL format"},
  });
}

TEST_F(Formats, GdfHasTypesQuotesAndDefaults) {
  const auto graph =
      load(
          "nodedef>name VARCHAR,label VARCHAR,zip VARCHAR default '0',color VARCHAR\n"
          "a,'O'Neil, Jo',7,'255,0,16'\nb,\"B\"\n"
          "edgedef> node1,node2,weight DOUBLE,directed BOOLEAN\na,b,1.5,true\nb,c,2,false\n")
          .graph;
  EXPECT_EQ(describe(*graph), "a>b=1.5 b>c=2 c>b=2");
  EXPECT_EQ(attributes(graph->attributes),
            "color:text=#ff0010|| label:text=O'Neil, Jo|B| zip:text=7|0|");
  expect_errors({{"nodedef>name\na,b\n", ", line 2: the row has 2 fields"}});
}

TEST_F(Formats, AFormatThatIsNotReadIsNoEdgeList) {
  expect_errors({{"1 Ida\n2 Jon\n#\n1 2\n", ": this looks like the Trivial Graph Format"},
                 {"# a\nb 0.5\nc 2\n# b\nc 1\n", ": this looks like the Large Graph Layout"},
                 {"# 0\n1\n2\n", ": this looks like the Large Graph Layout"}});
  expect_graphs({{"# triangle\n1 2\n2 3\n# tail\n3 4\n", "1-2 2-3 3-4"}});
}

TEST_F(Formats, LimitsAreRefusedByName) {
  for (const char* huge : {"*Vertices 1099511627776\n", "p sp 1099511627776 1\n"}) {
    EXPECT_THAT(refusal(huge), HasSubstr("line 1: 1,099,511,627,776 vertices are over the limit"));
  }
  for (const std::string& deep :
       {"graph " + repeated("{", 300), repeated("[", 300), "graph [ " + repeated("a [ ", 300),
        "<gexf>" + repeated("<a>", 300)}) {
    EXPECT_THAT(refusal(deep), HasSubstr("line 1: the nesting is deeper than the limit"));
  }
  std::string entities = "<!DOCTYPE gexf [<!ENTITY a '" + repeated("x", 1000) + "'>";
  for (const char* pair : {"ba", "cb", "dc"}) {
    entities += std::string("<!ENTITY ") + pair[0] + " '" +
                repeated(std::string{'&', pair[1], ';'}, 100) + "'>";
  }
  EXPECT_THAT(refusal(entities + "]><gexf>&d;</gexf>"),
              HasSubstr("entities expand to over the limit"));
}

TEST_F(Formats, ReferenceFilesGiveTheirCounts) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  const auto check = [&](const std::string& name, const std::string& counts) {
    const auto graph = load_graph(*host, reference_path(name)).graph;
    const nlohmann::json found{graph->vertex_count(), graph->undirected.targets.size() / 2,
                               graph->self_loops.size()};
    EXPECT_EQ(found, nlohmann::json::parse(counts)) << name;
  };
  std::ifstream reference(reference_path("graphs/reference.json"));
  const auto files = nlohmann::json::parse(reference)["files"];
  for (const auto& [name, file] : files.items()) {
    check("graphs/" + name,
          nlohmann::json{file["vertices"], file["edges"], file["self_loops"]}.dump());
  }
  std::ifstream expected(reference_path("cases/expected.tsv"));
  std::string line;
  for (std::getline(expected, line); std::getline(expected, line);) {
    const Words cells = split_words(line);
    const std::string name = std::string("cases/").append(cells[0]);
    if (cells[5] == "error") {
      EXPECT_THAT(outcome_of(reference_path(name)), HasSubstr(", line 8: the file is cut off"));
      continue;
    }
    std::ostringstream counts;
    counts << '[' << cells[1] << ',' << cells[2] << ',' << cells[3] << ']';
    check(name, counts.str());
  }
}

}  // namespace
}  // namespace weft::test
